// OBJ and PLY leave much unsaid that the pixels of their textures can tell, and a damaged one changes the
// material. So their images are decoded as the model loads, and keep their pixels for the textures to come.
#pragma once

#include <map>

#include "scene/formats/load_context.h"

namespace rastrum {

class ImageSurvey {
 public:
  explicit ImageSurvey(LoadContext& context) : context_(context) {}

  // Decodes files on all threads, so that `decoded` need not.
  void decodeAhead(std::span<const AssetFinder::Result> files);

  // The file with its pixels. One that is missing or damaged gives a warning, and an empty path.
  EncodedImage decoded(const AssetFinder::Result& file);

  // These take what `decoded` gave.
  AlphaMode alphaModeFor(const EncodedImage& file, ScalarChannel opacity);
  bool isWhollyClear(const EncodedImage& file);
  bool hasMeanColor(const EncodedImage& file, const glm::vec3& color);

 private:
  // Shares of an image's pixels.
  struct Transparency {
    double clear = 0, partial = 0;
  };

  struct Findings {
    std::shared_ptr<KeptPixels> pixels;
    std::string fault;  // If there are none.
    std::map<ScalarChannel, Transparency> transparency;
    std::optional<std::array<glm::vec3, 2>> means;  // Of all pixels, and weighed by alpha.
  };

  const Transparency& transparencyOf(const EncodedImage& file, ScalarChannel opacity);

  LoadContext& context_;
  std::map<std::filesystem::path, Findings> findings_;
  uint64_t pixelCount_ = 0;
};

// A scan's texture may be transparent between its charts. That is no cut-out, and treating it as one would
// open cracks along the seams. So this makes a dense mesh opaque if none of its triangles shows such texels.
void keepAtlasesOpaque(Model& model);

}  // namespace rastrum
