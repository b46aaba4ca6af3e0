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

void layOutUniforms(ViewerState& state, LiveShaders& shaders);

// Each of these fills the rest of the main panel.
void layOutSource(const LessonEntry& entry);
void layOutShaderSources(const LiveShaders& shaders);
void layOutDebugger(inspector::Session& session, const inspector::ShaderView& view);

// Over the bottom of the picture, while a shader's file has a fault.
void layOutShaderFaults(const ViewerState& state, const LiveShaders& shaders);

// A drop-down list. Says whether `chosen` was changed.
bool chooseFrom(const char* label, std::span<const std::string_view> names, int& chosen);

}  // namespace rastrum
