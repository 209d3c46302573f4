#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <exception>

#include "engine/pattern/engine.hpp"
#include "hashlife/error.hpp"
#include "io/drawing/layout.hpp"

namespace hashlife {
namespace {

/// Takes a picture row by row, so that only its compressed form is ever whole in memory.
class PngEncoder {
 public:
  PngEncoder()
      : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr)),
        info_(png_create_info_struct(png_)) {}
  PngEncoder(const PngEncoder&) = delete;
  PngEncoder& operator=(const PngEncoder&) = delete;
  ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }

  void begin(int width, int height, const Palette& palette) {
    if (info_ == nullptr) throw std::bad_alloc();
    std::array<png_color, std::tuple_size_v<Palette>> colours{};
    std::ranges::transform(palette, colours.begin(),
                           [](const Colour& c) { return png_color{c[0], c[1], c[2]}; });
    call([&] {
      png_set_write_fn(png_, this, append, [](png_structp) {});
      png_set_IHDR(png_, info_, static_cast<png_uint_32>(width), static_cast<png_uint_32>(height),
                   8, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                   PNG_FILTER_TYPE_DEFAULT);
      png_set_PLTE(png_, info_, colours.data(), colours.size());
      png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
      png_write_info(png_, info_);
    });
  }

  void add_row(std::span<const std::uint8_t> pixels) {
    call([&] { png_write_row(png_, pixels.data()); });
  }

  std::string finish() {
    call([&] { png_write_end(png_, info_); });
    return std::move(bytes_);
  }

 private:
  /// libpng fails by a long jump, so `work` must own nothing that has a destructor.
  template <class Work>
  void call(const Work& work) {
    // NOLINTNEXTLINE(cert-err52-cpp)
    if (setjmp(png_jmpbuf(png_)) != 0) throw OutputError("cannot encode the PNG");
    work();
    if (failure_) std::rethrow_exception(failure_);
  }

  static void append(png_structp png, png_bytep bytes, std::size_t count) {
    auto& encoder = *static_cast<PngEncoder*>(png_get_io_ptr(png));
    try {
      encoder.bytes_.append(reinterpret_cast<const char*>(bytes), count);
    } catch (const std::exception&) {
      encoder.failure_ = std::current_exception();  // Nothing may be thrown through C.
    }
  }

  png_structp png_;
  png_infop info_;
  std::string bytes_;
  std::exception_ptr failure_;
};

}  // namespace

std::string to_png(const Pattern& pattern, const PictureOptions& options) {
  const Rect area = options.area ? *options.area : fitted_area(pattern);
  const Layout layout(area, options);
  return Access(pattern).store().build([&] {
    PngEncoder encoder;
    encoder.begin(layout.width(), layout.height(), palette_of(pattern.rule(), options.theme));
    layout.paint(pattern, area, [&](std::span<const std::uint8_t> row) { encoder.add_row(row); });
    return encoder.finish();
  });
}

}  // namespace hashlife
