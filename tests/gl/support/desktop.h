// The calls and constants of desktop OpenGL.
#pragma once

#include "tests/gl/support/drawing.h"
#include "tests/gl/support/test_images.h"
// These come after those of OpenGL ES, as in the driver.
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
