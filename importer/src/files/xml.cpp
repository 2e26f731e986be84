#include <algorithm>

#include <pugixml.hpp>

#include "files/document.hpp"
#include "limits.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

/// Whether these are the cells of a layer in Tiled's oldest form, with an element for each.
bool holds_tile_elements(pugi::xml_node element) {
  return (same_letters(element.name(), "data") || same_letters(element.name(), "chunk")) &&
         same_letters(element.first_child().name(), "tile");
}

void copy(pugi::xml_node element, Document& document) {
  const bool as_list = holds_tile_elements(element);
  std::string list;
  for (pugi::xml_node tile = element.first_child(); as_list && tile; tile = tile.next_sibling()) {
    list.append(tile.attribute("gid").as_string("0")).push_back(',');
  }
  document.open(element.name(), as_list ? std::string_view(list) : element.child_value());
  for (const pugi::xml_attribute attribute : element.attributes()) {
    document.add(attribute.name(), attribute.value());
  }
  for (pugi::xml_node child = element.first_child(); !as_list && child;
       child = child.next_sibling()) {
    if (child.type() == pugi::node_element) copy(child, document);
  }
  document.close();
}

}  // namespace

void parse_xml(std::string_view text, Document& document) {
  check_element_count(std::count_if(text.begin(), text.end(),
                                    [](char letter) { return letter == '<' || letter == '='; }));
  pugi::xml_document tree;
  const pugi::xml_parse_result result = tree.load_buffer(text.data(), text.size());
  if (!result) {
    const std::string_view before = text.substr(0, static_cast<std::size_t>(result.offset));
    refuse("line {}: this is not valid XML: {}", std::count(before.begin(), before.end(), '\n') + 1,
           result.description());
  }
  copy(tree.document_element(), document);
}

}  // namespace seamless::importer
