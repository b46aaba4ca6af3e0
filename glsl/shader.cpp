#include "glsl/cache/entries.h"
#include "glsl/parse/parser.h"
#include "glsl/program.h"

namespace rastrum::glsl {

Shader::Shader(Stage stage, std::string source, int highestVersion, const Cache* cache)
    : cache_(cache), key_(keyOfShader(stage, source, highestVersion)) {
  std::optional<Parse> parsed = recall<Parse>(cache, key_);
  if (!parsed) remember(cache, key_, parsed.emplace(parse(stage, std::move(source), highestVersion)));
  parse_ = std::make_shared<Parse>(std::move(*parsed));
}

bool Shader::isValid() const { return parse_->isValid; }

const std::string& Shader::log() const { return parse_->log; }

}  // namespace rastrum::glsl
