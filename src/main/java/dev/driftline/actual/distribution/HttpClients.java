package dev.driftline.actual.distribution;

import dev.driftline.actual.transport.DockerConfig;
import dev.driftline.actual.transport.Proxies;
import dev.driftline.actual.transport.TlsFolder;
import dev.driftline.base.Computer;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;

/** Makes the client for a registry, with the user's proxy and Docker's certificates. */
final class HttpClients {
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);

  private HttpClients() {}

  /** It follows no redirect, as it would take the login along. */
  static HttpClient of(String domain, boolean insecure, Computer computer) {
    HttpClient.Builder client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(CONNECT_LIMIT)
            .proxy(new UserProxy(computer));
    try {
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(
          null, insecure ? new TrustManager[] {new Unverified()} : trusted(domain, computer), null);
      return client.sslContext(tls).build();
    } catch (IOException | GeneralSecurityException e) {
      throw new RegistryException("The certificates in certs.d/" + domain + " cannot be read.");
    }
  }

  /** Java's authorities, and those that Docker on this computer has for the registry. */
  private static TrustManager[] trusted(String domain, Computer computer)
      throws IOException, GeneralSecurityException {
    TrustManagerFactory usual =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    usual.init((KeyStore) null);
    List<Certificate> authorities =
        new ArrayList<>(
            List.of(((X509TrustManager) usual.getTrustManagers()[0]).getAcceptedIssuers()));
    String name = "certs.d/" + (Computer.isWindows() ? domain.replace(":", "") : domain);
    for (Path top : List.of(new DockerConfig(computer).folder(), Path.of("/etc/docker"))) {
      File[] files = top.resolve(name).toFile().listFiles((_, file) -> file.endsWith(".crt"));
      for (File file : Objects.requireNonNullElse(files, new File[0])) {
        try (InputStream in = Files.newInputStream(file.toPath())) {
          authorities.addAll(CertificateFactory.getInstance("X.509").generateCertificates(in));
        }
      }
    }
    return TlsFolder.trusting(authorities);
  }

  private static final class UserProxy extends ProxySelector {
    private final Computer computer;

    UserProxy(Computer computer) {
      this.computer = computer;
    }

    @Override
    public List<Proxy> select(URI uri) {
      return List.of(
          Proxies.of(computer, uri.getScheme(), uri.getHost(), null)
              .filter(_ -> !HttpRegistries.isLoopback(uri.getHost()))
              .orElse(Proxy.NO_PROXY));
    }

    @Override
    public void connectFailed(URI uri, SocketAddress address, IOException failure) {}
  }

  /** For a registry that the engine is told not to verify. */
  private static final class Unverified extends X509ExtendedTrustManager {
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
