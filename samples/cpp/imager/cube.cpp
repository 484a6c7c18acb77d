#include "cube.h"

#include <fitsio.h>

#include <array>
#include <filesystem>
#include <numbers>
#include <stdexcept>

void write_fits(const std::string& path, const Cube& cube) {
  // CFITSIO replaces no file, and after one call has failed the later ones do nothing.
  if (std::filesystem::is_regular_file(path)) std::filesystem::remove(path);
  int status = 0;
  fitsfile* file = nullptr;
  if (fits_create_diskfile(&file, path.c_str(), &status) == 0) {
    std::array<long, 3> lengths = {cube.size, cube.size, cube.channels};
    fits_create_img(file, FLOAT_IMG, lengths.size(), lengths.data(), &status);
    fits_write_key_str(file, "BUNIT", "Jy/beam", nullptr, &status);

    const auto axis = [&](const std::string& number, const char* type, int pixel, double value, double step) {
      constexpr int digits = 12;
      fits_write_key_str(file, ("CTYPE" + number).c_str(), type, nullptr, &status);
      fits_write_key_dbl(file, ("CRPIX" + number).c_str(), pixel + 1, digits, nullptr, &status);
      fits_write_key_dbl(file, ("CRVAL" + number).c_str(), value, digits, nullptr, &status);
      fits_write_key_dbl(file, ("CDELT" + number).c_str(), step, digits, nullptr, &status);
    };
    constexpr double degrees = 180 / std::numbers::pi;
    axis("1", "RA---SIN", cube.size / 2, cube.right_ascension * degrees, -cube.cell * degrees);
    axis("2", "DEC--SIN", cube.size / 2, cube.declination * degrees, cube.cell * degrees);
    axis("3", "FREQ", 0, cube.first_frequency, cube.channel_width);

    fits_write_img_flt(file, 0, 1, std::ssize(cube.pixels), const_cast<float*>(cube.pixels.data()), &status);
    fits_close_file(file, &status);
  }
  if (status != 0) {
    std::array<char, FLEN_STATUS> reason{};
    fits_get_errstatus(status, reason.data());
    throw std::runtime_error(path + ": " + reason.data());
  }
}
