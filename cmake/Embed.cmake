# cmake -DFOLDER=... -DOUTPUT=... -P Embed.cmake
# Writes the source of admin::asset(), which holds each text file in FOLDER.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
set(texts "")
set(cases "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} content)
  string(MAKE_C_IDENTIFIER ${name} text)
  string(APPEND texts "constexpr char ${text}[] = R\"embedded(${content})embedded\";\n")
  string(APPEND cases "  if (name == \"${name}\") return ${text};\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"admin/assets.hpp\"

${texts}
std::optional<std::string_view> seamless::server::admin::asset(std::string_view name) {
${cases}  return std::nullopt;
}
")
