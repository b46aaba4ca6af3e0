// A pixel's history and the stages' pages, written out for people and for programs.
#pragma once

#include "app/inspector/diagnosis/diagnosis.h"
#include "app/inspector/page.h"

namespace rastrum::inspector {

// Of both JSON formats.
constexpr int kTraceVersion = 1;

// As in "03-clipping.png".
std::string pictureFileName(size_t stage);
constexpr const char* kResourcesFileName = "resources.png";

std::string historyText(const FrameCapture& capture, const Diagnosis& diagnosis = {});
std::string historyJson(const FrameCapture& capture, const Diagnosis& diagnosis = {});

// Each takes a page for each of kStages.
std::string traceJson(const FrameCapture& capture, std::span<const Page> pages);
std::string handoutHtml(const FrameCapture& capture, std::span<const Page> pages);

}  // namespace rastrum::inspector
