#ifdef _WIN32
// Each needs the one before. OpenSSL's come last, and remove the macros that clash with its names.
// clang-format off
#include <windows.h>
#include <wincrypt.h>
// clang-format on
#endif
#include "system_trust.h"

#include <openssl/ssl.h>

#include <memory>

namespace camdirector::client {

#ifdef _WIN32
namespace {

using WindowsCertificate =
    std::unique_ptr<const CERT_CONTEXT, decltype(&CertFreeCertificateContext)>;
using WindowsChain = std::unique_ptr<const CERT_CHAIN_CONTEXT, decltype(&CertFreeCertificateChain)>;

WindowsCertificate AddTo(HCERTSTORE store, X509* certificate) {
  unsigned char* bytes = nullptr;
  const int size = i2d_X509(certificate, &bytes);
  PCCERT_CONTEXT added = nullptr;
  if (size > 0) {
    CertAddEncodedCertificateToStore(store, X509_ASN_ENCODING, bytes, static_cast<DWORD>(size),
                                     CERT_STORE_ADD_USE_EXISTING, &added);
  }
  OPENSSL_free(bytes);
  return {added, &CertFreeCertificateContext};
}

/// The chain from a server's certificate to a root, or null if Windows trusts none.
WindowsChain TrustedChainOf(X509_STORE_CTX* check) {
  WindowsChain chain(nullptr, &CertFreeCertificateChain);
  const HCERTSTORE sent = CertOpenStore(CERT_STORE_PROV_MEMORY, 0, 0, 0, nullptr);
  if (sent == nullptr) return chain;
  STACK_OF(X509)* const others = X509_STORE_CTX_get0_untrusted(check);
  for (int i = 0; i < sk_X509_num(others); ++i) AddTo(sent, sk_X509_value(others, i));

  char for_servers[] = szOID_PKIX_KP_SERVER_AUTH;
  LPSTR usage = for_servers;
  CERT_CHAIN_PARA wanted{.cbSize = sizeof(wanted), .RequestedUsage = {.Usage = {1, &usage}}};
  PCCERT_CHAIN_CONTEXT built = nullptr;
  if (const WindowsCertificate own = AddTo(sent, X509_STORE_CTX_get0_cert(check));
      own &&
      CertGetCertificateChain(nullptr, own.get(), nullptr, sent, &wanted, 0, nullptr, &built))
    chain.reset(built);
  CertCloseStore(sent, 0);

  // Dates are left to OpenSSL, which says what is wrong with them.
  constexpr DWORD kDateFaults = CERT_TRUST_IS_NOT_TIME_VALID | CERT_TRUST_IS_NOT_TIME_NESTED;
  if (chain && (chain->TrustStatus.dwErrorStatus & ~kDateFaults) != 0) chain.reset();
  return chain;
}

/// Windows finds the root, and OpenSSL then checks the chain and the host name as it does anywhere.
/// A copy of Windows' store would not do: it fetches most roots only when a chain first needs them.
int VerifyWithWindows(X509_STORE_CTX* check, void* /*unused*/) {
  STACK_OF(X509)* const trusted = sk_X509_new_null();
  if (const WindowsChain chain = TrustedChainOf(check)) {
    const CERT_SIMPLE_CHAIN& links = *chain->rgpChain[0];
    for (DWORD i = 0; i < links.cElement; ++i) {
      const CERT_CONTEXT& link = *links.rgpElement[i]->pCertContext;
      const unsigned char* bytes = link.pbCertEncoded;
      if (X509* const certificate = d2i_X509(nullptr, &bytes, link.cbCertEncoded))
        sk_X509_push(trusted, certificate);
    }
  }
  X509_STORE_CTX_set0_trusted_stack(check, trusted);
  const int verdict = X509_verify_cert(check);
  sk_X509_pop_free(trusted, X509_free);
  return verdict > 0 ? 1 : 0;
}

}  // namespace

void TrustSystemCertificates(SSL_CTX* context) {
  SSL_CTX_set_cert_verify_callback(context, VerifyWithWindows, nullptr);
}
#else
void TrustSystemCertificates(SSL_CTX* context) { SSL_CTX_set_default_verify_paths(context); }
#endif

}  // namespace camdirector::client
