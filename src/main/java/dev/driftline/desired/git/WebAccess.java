package dev.driftline.desired.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.actual.transport.Proxies;
import dev.driftline.actual.transport.TlsFolder;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.TrustManager;
import org.eclipse.jgit.transport.CredentialItem;
import org.eclipse.jgit.transport.CredentialsProvider;
import org.eclipse.jgit.transport.TransportHttp;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.eclipse.jgit.transport.http.HttpConnectionFactory;
import org.eclipse.jgit.transport.http.JDKHttpConnectionFactory;

/** Gives a fetch over http the user's credentials, certificate authority and proxy. */
final class WebAccess extends CredentialsProvider implements HttpConnectionFactory {
  private final Remote remote;
  private final UserGit git;
  private final Computer computer;
  private final Map<String, String> settings = new HashMap<>();
  private boolean asked;

  WebAccess(Remote remote, UserGit git, Computer computer) {
    this.remote = remote;
    this.git = git;
    this.computer = computer;
    git.webSettings(remote).forEach(setting -> settings.put(setting.name(), setting.value()));
  }

  void configure(TransportHttp transport) {
    transport.setCredentialsProvider(this);
    transport.setHttpConnectionFactory(this);
  }

  @Override
  public boolean isInteractive() {
    return false;
  }

  @Override
  public boolean supports(CredentialItem... items) {
    return Stream.of(items)
        .allMatch(item ->
            item instanceof CredentialItem.Username || item instanceof CredentialItem.Password);
  }

  /** Answers once: to repeat a wrong password can lock an account. */
  @Override
  public boolean get(URIish uri, CredentialItem... items) {
    if (asked || !supports(items)) {
      return false;
    }
    asked = true;
    Map<String, Secret> login = login(uri);
    for (CredentialItem item : items) {
      if (item instanceof CredentialItem.Username user) {
        user.setValue(login.getOrDefault("username", new Secret("")).reveal());
      } else if (item instanceof CredentialItem.Password password) {
        password.setValue(login.getOrDefault("password", new Secret("")).reveal().toCharArray());
      }
    }
    return !login.isEmpty();
  }

  @Override
  public HttpConnection create(URL url) throws IOException {
    return create(url, Proxy.NO_PROXY);
  }

  @Override
  public HttpConnection create(URL url, Proxy usual) throws IOException {
    HttpConnection connection =
        new JDKHttpConnectionFactory().create(url, proxy(url).orElse(usual));
    Optional<String> authority =
        computer
            .variable("GIT_SSL_CAINFO")
            .or(() -> Optional.ofNullable(settings.get("http.sslcainfo")));
    if (url.getProtocol().equals("https") && authority.isPresent()) {
      try {
        connection.configure(
            null, trusting(computer.resolve(computer.workingDirectory(), authority.get())), null);
      } catch (GeneralSecurityException | IOException e) {
        throw new DriftlineException(
            "the certificates in " + authority.get() + " cannot be read.", e);
      }
    }
    return connection;
  }

  /** After a redirect to another server, the address's own login stays behind. */
  private Map<String, Secret> login(URIish uri) {
    String server =
        uri.getScheme()
            + "://"
            + uri.getHost()
            + (uri.getPort() > 0 ? ":" + uri.getPort() : "")
            + "/";
    if (!remote.address().startsWith(server)) {
      return git.credentials(server);
    }
    List<Secret> written =
        remote.login().stream()
            .flatMap(login -> Stream.of(login.reveal().split(":", 2)))
            .map(part -> new Secret(URLDecoder.decode(part.replace("+", "%2B"), UTF_8)))
            .toList();
    if (written.size() == 2) {
      return Map.of("username", written.get(0), "password", written.get(1));
    }
    Map<String, Secret> helped = git.credentials(remote.url());
    return helped.isEmpty() && !written.isEmpty() ? Map.of("username", written.getFirst()) : helped;
  }

  private Optional<Proxy> proxy(URL url) {
    return Proxies.of(computer, url.getProtocol(), url.getHost(), settings.get("http.proxy"));
  }

  private static TrustManager[] trusting(Path bundle) throws GeneralSecurityException, IOException {
    try (InputStream in = Files.newInputStream(bundle)) {
      return TlsFolder.trusting(CertificateFactory.getInstance("X.509").generateCertificates(in));
    }
  }
}
