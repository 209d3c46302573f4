// The requests that change the document at once, and the document as the page is told of it.
#pragma once

#include "report/json.hpp"
#include "viewer/editor.hpp"
#include "viewer/request.hpp"

namespace hashlife::viewer {

/// Returns false if the request's action is none of these. Throws as the Editor does.
bool apply_edit(Editor& editor, const Request& request);

[[nodiscard]] report::Json status_of(const Editor& editor);

}  // namespace hashlife::viewer
