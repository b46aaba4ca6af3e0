// "Why is my screen black?" Finds the draws of a capture that show nothing or only black, and says why.
#pragma once

#include "app/subject/subject.h"

namespace rastrum::inspector {

struct Cause {
  // From the most telling to the least.
  enum class Weight : uint8_t {
    Mistake,  // No working program does this.
    Message,  // The driver complained in this frame.
    Symptom,  // What became of a draw. The program may mean it.
    Hint,
  };

  Weight weight;
  std::string_view kind;  // For scripts: docs/black-screen.md lists them.
  std::string sentence;
  std::optional<size_t> pass, draw;
};

struct Diagnosis {
  // As in "The picture is black.", and then a line for each cause. Empty if there is nothing to say.
  std::string text() const;

  std::string summary;
  std::vector<Cause> causes;  // The most likely is first.
};

// It has nothing to say of any subject but a capture.
Diagnosis diagnose(Subject& subject, Renderer& renderer);

}  // namespace rastrum::inspector
