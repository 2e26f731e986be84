seamless_library(http PUBLIC seamless::protocol PRIVATE Boost::headers fmt::fmt OpenSSL::SSL
                 PkgConfig::quic Threads::Threads)
# asio moves a socket's reactor data before it has set it, and never reads that.
target_compile_options(seamless_http PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized>
                       $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

seamless_tests(http tests seamless::http)
seamless_fuzzer(http3 seamless::http)
seamless_fuzzer(quic_listener seamless::http)
