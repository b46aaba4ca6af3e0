#include "app/commands/offscreen_renderer.h"

#include "app/formats/picture.h"
#include "app/io/console.h"
#include "app/io/input_set.h"

namespace rastrum {

OffscreenRenderer::OffscreenRenderer(const PictureOptions& options, std::filesystem::path outputPath)
    : output(std::move(outputPath)),
      renderer(options.renderer),
      target(options.size, {.samples = options.samples}) {
  pictureFormatOf(output);
  subject = openSubject(options.subject, renderer);
  if (const std::optional<glm::ivec2> size = subject->ownSize()) target = Framebuffer(*size);
  InputSet(subject->inputs).protectFrom(output);
  printWarnings(subject->warnings);
}

void OffscreenRenderer::save() {
  savePicture(output, std::move(target.color()), subject->premultipliedAs(), renderer.threads());
}

}  // namespace rastrum
