#pragma once

#include <memory>
#include <type_traits>

#include <gnutls/gnutls.h>

#include <seamless/http/webtransport.hpp>

namespace seamless::http {

/// Owns a C library's `Handle`, which is a pointer.
template <typename Handle, auto Free>
struct Owned {
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() {
    if (handle != nullptr) Free(handle);
  }

  Handle handle = nullptr;
};

/// For calls to GnuTLS, ngtcp2 and nghttp3 that fail only for lack of memory or through our fault.
void must(int result);

CertificateHash hash_of(const gnutls_datum_t& certificate);

struct QuicCertificate::Credentials
    : Owned<gnutls_certificate_credentials_t, gnutls_certificate_free_credentials> {
  Credentials() { must(gnutls_certificate_allocate_credentials(&handle)); }
};

}  // namespace seamless::http
