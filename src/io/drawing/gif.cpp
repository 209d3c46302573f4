#include <cgif.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <ranges>

#include "base/memory_account.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/pattern/size_and_motion.hpp"
#include "engine/pattern/snapshots.hpp"
#include "engine/pattern/working_memory.hpp"
#include "hashlife/error.hpp"
#include "hashlife/limits.hpp"
#include "io/drawing/layout.hpp"

namespace hashlife {
namespace {

/// Whether a frame looks like the first.
bool closes_loop(const Pattern& first, const Pattern& frame, bool follow) {
  const std::optional<Motion> motion =
      motion_between(first, frame, frame.generation() - first.generation());
  return motion && (follow || !moves(*motion));
}

/// The least period with which the frames repeat, if that is at most 4,096.
std::optional<Integer> loop_period(const Pattern& start, bool follow, const Control& control) try {
  constexpr int stride = 64;
  const Limits limits(control);
  std::vector<Pattern> early{start};
  Integer most = start.population();
  while (early.size() < stride) {
    early.push_back(advanced(early.back(), 1));
    most = std::max(most, early.back().population());
  }
  // Some multiple of the stride is less than one stride past the period. Growth ends the search.
  Pattern late = start;
  for (int i = 0; i < stride && late.population() <= 16 * most; ++i) {
    late = advanced(late, stride);
    for (const Pattern& state : std::views::reverse(early)) {
      if (!closes_loop(state, late, follow)) continue;
      const Integer period = late.generation() - state.generation();
      return closes_loop(start, advanced(start, period), follow) ? std::optional(period)
                                                                 : std::nullopt;
    }
  }
  return std::nullopt;
} catch (const Stopped&) {
  return std::nullopt;
}

/// Visits each frame until the control stops it, and returns whether it saw them all.
bool for_each_frame(Pattern pattern, const AnimationOptions& animation, const Control& control,
                    const std::function<void(const Pattern&, const Integer&)>& visit) {
  const Pattern first = pattern;
  for (Integer done = 0;; done += animation.step) {
    const bool is_last = done + animation.step > animation.generations;
    if (!is_last || done == 0 || !closes_loop(first, pattern, animation.follow)) {
      visit(pattern, done);
    }
    if (is_last) return true;
    const Integer next = pattern.generation() + animation.step;
    pattern = pattern.advance(animation.step, {control.interrupt, control.deadline});
    if (pattern.generation() != next || control.should_stop()) return false;
  }
}

/// The area that holds every frame, or for a following view one of the size that does.
Rect area_for_frames(const Pattern& start, const AnimationOptions& animation,
                     const Control& control) {
  Rect all = fitted_area(start);
  for_each_frame(start, animation, control, [&](const Pattern& frame, const Integer& /*done*/) {
    if (frame.empty()) return;
    Rect area = fitted_area(frame);
    if (animation.follow) area = {all.x, all.y, area.width, area.height};
    const Point low{std::min(all.x, area.x), std::min(all.y, area.y)};
    all = {low.x, low.y, std::max(all.x + all.width, area.x + area.width) - low.x,
           std::max(all.y + all.height, area.y + area.height) - low.y};
  });
  return all;
}

/// Takes what the encoder writes.
struct GifBytes {
  static int append(void* context, const std::uint8_t* more, std::size_t count) {
    auto& output = *static_cast<GifBytes*>(context);
    try {
      output.bytes.append(more, more + count);
      return 0;
    } catch (const std::exception&) {
      output.failure = std::current_exception();  // Nothing may be thrown through C.
      return -1;
    }
  }

  void check(int status) const {
    if (failure) std::rethrow_exception(failure);
    if (status == CGIF_EALLOC) throw std::bad_alloc();
    if (status != CGIF_OK) throw OutputError("cannot encode the GIF");
  }

  std::string bytes;
  std::exception_ptr failure;
};

}  // namespace

Animation to_gif(const Pattern& pattern, const AnimationOptions& animation,
                 const PictureOptions& options, const Control& control) {
  AnimationOptions shown = animation;
  const Limits unstoppable;  // It ends between frames.
  constexpr int max_frames = 100'000;
  if (animation.step < 1 || animation.generations < 0 ||
      animation.generations / animation.step >= max_frames) {
    throw InputError("an animation has from 1 to 100,000 frames: choose a larger step");
  }
  // GIF counts hundredths of a second, and browsers slow down anything under two.
  if (!std::isgreaterequal(animation.frames_per_second, 0.01) || animation.frames_per_second > 50) {
    throw InputError("a GIF shows from 0.01 to 50 frames a second");
  }
  if (const auto period =
          animation.one_period ? loop_period(pattern, animation.follow, control) : std::nullopt) {
    shown.generations = lcm(*period, animation.step);
  }
  Rect area = options.area ? *options.area : area_for_frames(pattern, shown, control);
  const Layout layout(area, options);
  Palette palette = palette_of(pattern.rule(), options.theme);

  // The encoder is C, with frames and tables of its own. Stepping must leave room for them, and for
  // the GIF to double.
  const std::size_t frame_bytes =
      static_cast<std::size_t>(layout.width()) * static_cast<std::size_t>(layout.height());
  const std::size_t encoder_bytes = 8 * frame_bytes;
  WorkingMemory memory(pattern.universe());
  MemoryHold room(0, &memory);
  const auto make_room = [&](std::size_t gif_bytes) {
    try {
      room.cover(encoder_bytes + frame_bytes + 3 * gif_bytes);
    } catch (const MemoryError&) {
      throw MemoryError("the animation does not fit in the memory limit");
    }
  };
  make_room(0);
  const MemoryHold encoder(encoder_bytes, &process_memory());
  std::vector<std::uint8_t> pixels(frame_bytes);

  GifBytes output;
  CGIF_Config config{};
  config.pGlobalPalette = palette.front().data();
  config.numGlobalPaletteEntries = palette.size();
  config.attrFlags = CGIF_ATTR_IS_ANIMATED;
  config.width = static_cast<std::uint16_t>(layout.width());
  config.height = static_cast<std::uint16_t>(layout.height());
  config.pWriteFn = GifBytes::append;
  config.pContext = &output;
  std::unique_ptr<CGIF, int (*)(CGIF*)> gif(cgif_newgif(&config), cgif_close);
  if (!gif) output.check(CGIF_EALLOC);

  const bool complete =
      for_each_frame(pattern, shown, control, [&](const Pattern& frame, const Integer& done) {
        if (animation.follow && !frame.empty()) {
          const Rect own = fitted_area(frame);
          area.x = own.x - (area.width - own.width) / 2;
          area.y = own.y - (area.height - own.height) / 2;
        }
        auto end = pixels.begin();
        layout.paint(frame, area, [&](std::span<const std::uint8_t> row) {
          end = std::ranges::copy(row, end).out;
        });
        make_room(output.bytes.size());
        CGIF_FrameConfig picture{};
        picture.pImageData = pixels.data();
        picture.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
        picture.delay = static_cast<std::uint16_t>(std::lround(100 / animation.frames_per_second));
        output.check(cgif_addframe(gif.get(), &picture));
        if (control.progress) control.progress(done);
      });
  output.check(cgif_close(gif.release()));
  return {std::move(output.bytes), complete};
}

}  // namespace hashlife
