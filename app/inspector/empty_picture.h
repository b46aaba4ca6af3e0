// Why a picture shows nothing.
#pragma once

#include "app/subject.h"

namespace rastrum::inspector {

// Takes the target that the subject was just drawn into. If it holds only the background, this draws the
// subject again, counts what each stage rejects, and names the causes. Otherwise it costs a glance at a row
// or so.
std::optional<std::string> whyEmpty(Subject& subject, Renderer& renderer, Framebuffer& target);

}  // namespace rastrum::inspector
