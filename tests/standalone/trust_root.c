/* Adds a certificate, in DER, to the roots that Windows trusts. */
#include <stdio.h>
#include <windows.h>

int main(int argc, char** argv) {
  BYTE bytes[4096];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) return 2;
  const DWORD size = (DWORD)fread(bytes, 1, sizeof(bytes), file);
  HCERTSTORE roots =
      CertOpenStore(CERT_STORE_PROV_SYSTEM_A, 0, 0, CERT_SYSTEM_STORE_LOCAL_MACHINE, "Root");
  return !(CertAddEncodedCertificateToStore(roots, X509_ASN_ENCODING, bytes, size,
                                            CERT_STORE_ADD_ALWAYS, NULL) &&
           CertCloseStore(roots, 0));
}
