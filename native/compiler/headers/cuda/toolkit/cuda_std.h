#pragma once

#include <tercet/limits.h>
#include <tercet/utility.h>

namespace cuda::std {
using namespace ::std;
}
