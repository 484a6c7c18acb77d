// What the manual's C++ may use without including it.
#pragma once

#include <gtest/gtest.h>
#include <tercet/tercet.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <complex>
#include <cstdio>
#include <iostream>
#include <numeric>
#include <vector>
