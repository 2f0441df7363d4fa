package dev.driftline.actual.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.actual.engine.EngineException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/**
 * Docker's {@code ca.pem}, {@code cert.pem} and {@code key.pem}. Without {@code ca.pem}, the
 * engine's certificate is verified against Java's own authorities.
 */
public final class TlsFolder {
  private static final char[] NO_PASSWORD = {};

  private final Path folder;
  private final SSLContext context;

  TlsFolder(Path folder) {
    this.folder = folder;
    if (!has("ca.pem") && !has("cert.pem")) {
      throw new EngineException(
          "There are no certificates in "
              + folder
              + ". TLS needs ca.pem, cert.pem and key.pem there.");
    }
    try {
      context = SSLContext.getInstance("TLS");
      context.init(
          has("cert.pem") || has("key.pem") ? identity() : null,
          has("ca.pem") ? trusting(List.of(certificates("ca.pem"))) : null,
          null);
    } catch (IOException | GeneralSecurityException e) {
      throw new EngineException(
          "The certificates in " + folder + " cannot be used: " + e.getMessage(), e);
    }
  }

  /** Verifies the engine's certificate, and that it is for this name. */
  SSLSocket secure(Socket plain, String host) throws IOException {
    SSLSocket socket =
        (SSLSocket) context.getSocketFactory().createSocket(plain, host, plain.getPort(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    socket.startHandshake();
    return socket;
  }

  private KeyManager[] identity() throws IOException, GeneralSecurityException {
    // Unlike PKCS12, this type spends no time on encrypting a key that never leaves memory.
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    store.setKeyEntry("client", privateKey(), NO_PASSWORD, certificates("cert.pem"));
    KeyManagerFactory factory =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    factory.init(store, NO_PASSWORD);
    return factory.getKeyManagers();
  }

  /** Trusts these authorities and no others. */
  public static TrustManager[] trusting(Collection<? extends Certificate> authorities)
      throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    for (Certificate authority : authorities) {
      store.setCertificateEntry("ca" + store.size(), authority);
    }
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return factory.getTrustManagers();
  }

  private Certificate[] certificates(String name) throws IOException {
    try {
      Certificate[] found =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(pem(name).getBytes(UTF_8)))
              .toArray(Certificate[]::new);
      if (found.length == 0) {
        throw new CertificateException("empty");
      }
      return found;
    } catch (CertificateException e) {
      throw new IOException(name + " holds no PEM certificate.", e);
    }
  }

  private PrivateKey privateKey() throws IOException {
    String pem = pem("key.pem");
    if (pem.contains("ENCRYPTED")) {
      throw new IOException("key.pem has a passphrase. Remove it with \"openssl pkey\".");
    }
    try (PEMParser parser = new PEMParser(new StringReader(pem))) {
      for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
        if ((block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block)
            instanceof PrivateKeyInfo key) {
          return new JcaPEMKeyConverter().getPrivateKey(key);
        }
      }
    } catch (IOException | IllegalStateException | IllegalArgumentException e) {
      throw new IOException("key.pem is damaged.", e);
    }
    throw new IOException("key.pem holds no PEM private key.");
  }

  /** PEM is ASCII, so dropping all else undoes a byte order mark and UTF-16 alike. */
  private String pem(String name) throws IOException {
    try {
      return Files.readString(folder.resolve(name), StandardCharsets.ISO_8859_1)
          .replaceAll("[^\\n -~]", "");
    } catch (NoSuchFileException e) {
      throw new IOException(name + " is missing.", e);
    } catch (AccessDeniedException e) {
      throw new IOException("permission denied on " + name + ".", e);
    }
  }

  private boolean has(String name) {
    return Files.exists(folder.resolve(name));
  }
}
