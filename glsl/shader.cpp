#include "glsl/parse/parser.h"
#include "glsl/program.h"

namespace rastrum::glsl {

Shader::Shader(Stage stage, std::string source, int highestVersion)
    : parse_(std::make_shared<Parse>(parse(stage, std::move(source), highestVersion))) {}

bool Shader::isValid() const { return parse_->isValid; }

const std::string& Shader::log() const { return parse_->log; }

}  // namespace rastrum::glsl
