#include <stdexcept>
#include <string>

#include <gnutls/crypto.h>
#include <gnutls/x509.h>

#include "quic/credentials.hpp"

namespace seamless::http {

void must(int result) {
  if (result < 0)
    throw std::runtime_error("QUIC cannot be set up: error " + std::to_string(result));
}

CertificateHash hash_of(const gnutls_datum_t& certificate) {
  CertificateHash hash{};
  gnutls_hash_fast(GNUTLS_DIG_SHA256, certificate.data, certificate.size, hash.data());
  return hash;
}

QuicCertificate::QuicCertificate(Date valid_from, Date valid_until)
    : credentials_(std::make_unique<Credentials>()) {
  Owned<gnutls_x509_privkey_t, gnutls_x509_privkey_deinit> key;
  must(gnutls_x509_privkey_init(&key.handle));
  must(gnutls_x509_privkey_generate(key.handle, GNUTLS_PK_ECDSA,
                                    GNUTLS_CURVE_TO_BITS(GNUTLS_ECC_CURVE_SECP256R1), 0));

  Owned<gnutls_x509_crt_t, gnutls_x509_crt_deinit> owned;
  must(gnutls_x509_crt_init(&owned.handle));
  gnutls_x509_crt_t certificate = owned.handle;
  auto serial = protocol::random_bytes<std::array<std::uint8_t, 16>>();
  serial[0] = 1;  // It has to be positive, with no leading zero.
  must(gnutls_x509_crt_set_version(certificate, 3));
  must(gnutls_x509_crt_set_serial(certificate, serial.data(), serial.size()));
  must(gnutls_x509_crt_set_dn(certificate, "CN=seamless", nullptr));
  must(gnutls_x509_crt_set_activation_time(certificate, Date::clock::to_time_t(valid_from)));
  must(gnutls_x509_crt_set_expiration_time(certificate, Date::clock::to_time_t(valid_until)));
  must(gnutls_x509_crt_set_key(certificate, key.handle));
  must(gnutls_x509_crt_set_key_usage(certificate, GNUTLS_KEY_DIGITAL_SIGNATURE));
  must(gnutls_x509_crt_sign2(certificate, certificate, key.handle, GNUTLS_DIG_SHA256, 0));
  must(gnutls_certificate_set_x509_key(credentials_->handle, &certificate, 1, key.handle));

  gnutls_datum_t encoded{};
  must(gnutls_certificate_get_crt_raw(credentials_->handle, 0, 0, &encoded));
  hash_ = hash_of(encoded);
}

QuicCertificate::~QuicCertificate() = default;

}  // namespace seamless::http
