// SDL brings fifty libraries with it, and loading those takes longer than many a command does. So it is
// loaded when it is first called: within our namespace, these objects hide its functions of the same names.
#pragma once

#include <SDL.h>

#if defined(__linux__)
#include <dlfcn.h>

#include "raster/error.h"

namespace rastrum {

template <class Function>
struct SdlFunction {
  operator Function*() const {
    static void* const library = dlopen("libSDL2-2.0.so.0", RTLD_NOW);
    void* const address = library != nullptr ? dlsym(library, name) : nullptr;
    if (address == nullptr)
      throw Error("the window needs {} of libSDL2-2.0.so.0, which cannot be loaded", name);
    return reinterpret_cast<Function*>(address);
  }

  const char* name;
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a name that is declared.
#define RASTRUM_SDL(name) inline constexpr SdlFunction<decltype(::name)> name{#name};
RASTRUM_SDL(SDL_CreateRenderer)
RASTRUM_SDL(SDL_CreateTexture)
RASTRUM_SDL(SDL_CreateWindow)
RASTRUM_SDL(SDL_DestroyRenderer)
RASTRUM_SDL(SDL_DestroyTexture)
RASTRUM_SDL(SDL_DestroyWindow)
RASTRUM_SDL(SDL_GetCurrentDisplayMode)
RASTRUM_SDL(SDL_GetCurrentVideoDriver)
RASTRUM_SDL(SDL_GetDisplayBounds)
RASTRUM_SDL(SDL_GetDisplayDPI)
RASTRUM_SDL(SDL_GetError)
RASTRUM_SDL(SDL_GetKeyName)
RASTRUM_SDL(SDL_GetModState)
RASTRUM_SDL(SDL_GetRendererOutputSize)
RASTRUM_SDL(SDL_GetWindowDisplayIndex)
RASTRUM_SDL(SDL_GetWindowFlags)
RASTRUM_SDL(SDL_GetWindowSize)
RASTRUM_SDL(SDL_GetWindowTitle)
RASTRUM_SDL(SDL_InitSubSystem)
RASTRUM_SDL(SDL_LockTexture)
RASTRUM_SDL(SDL_PollEvent)
RASTRUM_SDL(SDL_Quit)
RASTRUM_SDL(SDL_RenderCopy)
RASTRUM_SDL(SDL_RenderPresent)
RASTRUM_SDL(SDL_SetHint)
RASTRUM_SDL(SDL_SetWindowTitle)
RASTRUM_SDL(SDL_StopTextInput)
RASTRUM_SDL(SDL_UnlockTexture)
RASTRUM_SDL(SDL_WaitEventTimeout)
RASTRUM_SDL(SDL_free)
RASTRUM_SDL(SDL_getenv)
#undef RASTRUM_SDL

}  // namespace rastrum
#endif
