#include <png.h>

#include "drawing/layout.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

std::string to_png(const Pattern& pattern, const PictureOptions& options) {
  const Rect area = options.area ? *options.area : fitted_area(pattern);
  const Layout layout(area, options);
  const std::vector<std::uint8_t> pixels = layout.paint(layout.rasterise(pattern, area));
  const Palette palette = palette_of(options.theme);

  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(layout.width());
  image.height = static_cast<png_uint_32>(layout.height());
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = palette.size();
  // Enough even for pixels that do not compress.
  png_alloc_size_t size = pixels.size() + pixels.size() / 4 + 2 * std::size_t{image.height} + 4096;
  std::string bytes(size, 0);
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, palette.data()) ==
      0) {
    throw OutputError(std::string("cannot encode the PNG: ") + image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace hashlife
