#include "base.h"

#define OFFSET (BASE + 1)
