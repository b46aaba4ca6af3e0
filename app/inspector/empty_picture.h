// Why a picture shows nothing.
#pragma once

#include "app/subject/subject.h"

namespace rastrum::inspector {

// Takes the target that the subject was just drawn into, which must keep its depth if there is a sky behind.
// If it holds only the background or that sky, this draws the subject again, counts what each stage rejects,
// and names the causes. Otherwise it costs a glance at a row or so.
std::optional<std::string> whyEmpty(Subject& subject, Renderer& renderer, Framebuffer& target);

}  // namespace rastrum::inspector
