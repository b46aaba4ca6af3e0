#pragma once

#include "app/window/viewer_state.h"
#include "app/window/widgets.h"

namespace rastrum {

// Lays out everything that lies over the picture, between Overlay::begin and Overlay::end.
void layOutPanels(ViewerState& state);

// The main panel while the inspector is open.
void layOutInspector(ViewerState& state, inspector::Session& session);
// What the main panel holds otherwise.
void layOutSubject(ViewerState& state);

// The main panel's part for each kind of subject.
void layOutLesson(ViewerState& state, LessonSubject& lesson);
void layOutModel(ViewerState& state, ModelSubject& model);
void layOutCapture(ViewerState& state, const CaptureSubject& subject);

// Fills the rest of the main panel.
void layOutSource(const LessonEntry& entry);

// A drop-down list. Says whether `chosen` was changed.
bool chooseFrom(const char* label, std::span<const std::string_view> names, int& chosen);

}  // namespace rastrum
