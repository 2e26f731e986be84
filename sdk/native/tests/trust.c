/* Has Wine trust the DER certificate in the file that it is given, as SSL_CERT_FILE has Linux. */
#include <stdio.h>
#include <windows.h>

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) return 2;
  BYTE certificate[4096];
  const DWORD size = (DWORD)fread(certificate, 1, sizeof certificate, file);
  HCERTSTORE roots = CertOpenSystemStoreW(0, L"ROOT");
  return !CertAddEncodedCertificateToStore(roots, X509_ASN_ENCODING, certificate, size,
                                           CERT_STORE_ADD_ALWAYS, NULL) ||
         !CertCloseStore(roots, 0);
}
