#pragma once

#include "report/json.hpp"
#include "viewer/editor.hpp"

namespace hashlife::viewer {

/// The document as the page is told of it. page/api.js describes the keys.
[[nodiscard]] report::Json status_of(const Editor& editor);

}  // namespace hashlife::viewer
