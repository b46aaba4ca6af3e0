#include "app/commands/view.h"

#include "app/commands/render.h"
#include "app/io/console.h"
#include "app/io/output_file.h"
#include "app/window/viewer.h"

namespace rastrum {

void runView(const ViewOptions& options) {
  try {
    Viewer(options.picture, options.watch).run();
  } catch (const NoDisplay& fault) {
    if (!options.picture.subject.model.empty())
      throw Error("{}; 'rastrum render MODEL --output=FILE.png' needs none", fault.what());
    const std::filesystem::path output = unusedName("rastrum.png");
    runRender({.picture = options.picture, .color = output});
    printResult(fmt::format("rastrum: {}, so the picture is in {}\n", fault.what(), output.string()));
  }
}

}  // namespace rastrum
