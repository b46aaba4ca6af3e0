// What the window shows. Events and the panel change it, and the viewer draws it.
#pragma once

#include "app/inspector/diagnosis/diagnosis.h"
#include "app/inspector/session.h"
#include "app/subject/capture_subject.h"
#include "app/subject/lesson_subject.h"
#include "app/subject/model_subject.h"
#include "app/window/loader.h"

namespace rastrum {

struct ViewerState {
  // Starts loading the first subject.
  explicit ViewerState(const PictureOptions& first);

  // Null unless the subject is of that kind.
  ModelSubject* model() const { return dynamic_cast<ModelSubject*>(subject.get()); }
  LessonSubject* lesson() const { return dynamic_cast<LessonSubject*>(subject.get()); }
  CaptureSubject* capture() const { return dynamic_cast<CaptureSubject*>(subject.get()); }

  // The present subject stays until the new one has loaded, and for good if that fails.
  void openFile(const std::filesystem::path& path);  // A model, a sky or a shader.
  void openLesson(const LessonEntry& entry);
  void reload(const SubjectOptions& changed) { loader.start({changed, true}); }
  // Takes over a finished load, and says whether there was one. If the first load fails, this throws.
  bool collectLoad();

  void toggleInspector();
  bool showsStage() const { return inspection && inspection->stage(); }
  // In a stage of the inspector, this moves the outside camera.
  void moveCamera(const CameraMove& move);
  void setTime(double to);
  bool isRunning() const { return playing && subject && subject->isAnimated(); }

  // Tells the user, in the window and on standard error.
  void say(std::string text);

  SubjectOptions options;            // Those of `subject`.
  std::unique_ptr<Subject> subject;  // Null until the first load is done.
  Loader loader;
  std::optional<inspector::Session> inspection;
  std::optional<inspector::Diagnosis> diagnosis;  // Of a capture.

  int samples;
  double seconds = 0;
  bool playing = false;
  bool pictureIsStale = true;

  bool showPanel = true, showHelp = false, showSource = false;
  int panelWidth = 0;  // In pixels. The picture fills the rest of the window.
  bool wantsDiagnosis = false, wantsScreenshot = false, wantsToQuit = false;
  std::string message;
  double frameSeconds = 0, panelSeconds = 0;  // Of the last picture, and of the panel over it.
};

}  // namespace rastrum
