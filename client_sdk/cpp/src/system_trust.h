#pragma once

#include <openssl/ossl_typ.h>

namespace camdirector::client {

/// Makes a TLS context trust the certificates that the operating system trusts.
void TrustSystemCertificates(SSL_CTX* context);

}  // namespace camdirector::client
