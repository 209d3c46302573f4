// The requests that change the document at once.
#pragma once

#include "viewer/editor.hpp"
#include "viewer/request.hpp"

namespace hashlife::viewer {

/// Returns false if the request's action is none of these. Throws as the Editor does.
bool apply_edit(Editor& editor, const Request& request);

/// Floats what was read from the request's body, where the request says.
void float_document(Editor& editor, const Request& request, const Document& document);

}  // namespace hashlife::viewer
