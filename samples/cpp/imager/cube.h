#pragma once

#include <string>
#include <vector>

// A square picture of the sky for each frequency channel. Angles are in radians, and frequencies in hertz.
struct Cube {
  int size = 0;
  int channels = 0;
  double cell = 0;
  double right_ascension = 0;
  double declination = 0;
  double first_frequency = 0;
  double channel_width = 0;
  std::vector<float> pixels;

  double wavelength(int channel) const { return 299'792'458 / (first_frequency + channel * channel_width); }
};

void write_fits(const std::string& path, const Cube& cube);
