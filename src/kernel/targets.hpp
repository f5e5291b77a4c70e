// Comes before any Highway header. Leaves out an instruction set that only very old machines lack
// a better one than, to save build time.
#pragma once

#ifndef HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS HWY_SSSE3
#endif
