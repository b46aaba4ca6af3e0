#include "app/studio.h"

#include "app/output_file.h"

namespace rastrum {

Studio::Studio(const PictureOptions& options, std::filesystem::path outputPath)
    : output(std::move(outputPath)),
      renderer(options.renderer),
      target(options.size, {.samples = options.samples}) {
  requirePictureName(output);
  subject = openSubject(options.subject, renderer);
  requireNotAnInput(output, subject->inputs);
  printWarnings(*subject);
}

void Studio::save() { savePicture(output, std::move(target.color()), renderer.threads()); }

}  // namespace rastrum
