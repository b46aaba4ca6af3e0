#include "app/commands/render.h"

#include "app/studio.h"

namespace rastrum {

void runRender(const RenderOptions& options) {
  Studio studio(options.picture, options.output);
  studio.draw();
  studio.save();
}

}  // namespace rastrum
