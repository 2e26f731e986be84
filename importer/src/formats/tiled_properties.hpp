#pragma once

#include "files/document.hpp"
#include "label.hpp"

namespace seamless::importer {

/// Reads a list of records with a name, a type and a value. It also reads a plain JSON object, as
/// the value of a class is, and as all properties were before Tiled 1.2.
Properties read_tiled_properties(const Node& list);

/// The name, class and properties that the file itself gives a layer, tile or object.
Label read_tiled_label(const Node& node);

}  // namespace seamless::importer
