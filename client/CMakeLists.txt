seamless_library(client PUBLIC seamless::sim seamless::protocol PRIVATE PkgConfig::sodium)
