package dev.driftline.actual.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import dev.driftline.lab.LocalServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** TLS to h1's own listener, through a forwarded port. */
@EngineTest
class TlsTest {
  private static final String RSA =
      """
      openssl req -new -newkey rsa:2048 -nodes -subj /CN=rsa -keyout key.pem |
        openssl x509 -req -CA ca.pem -CAkey ca-key.pem -set_serial 9 -extfile <(echo extendedKeyUsage=clientAuth) -out cert.pem
      """;
  private static final String STRANGER =
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=lab ";

  private final Lab lab = Lab.get();
  @TempDir Path folder;
  private LocalServer forward;

  @BeforeEach
  void forwardPort() throws IOException {
    lab.sh("h1", folder, "cp '" + lab.folder() + "'/tls/*.pem .");
    forward = LocalServer.tcp(LocalServer.through(lab.inside() + " busybox nc 10.77.0.2 2376"));
  }

  @AfterEach
  void stop() throws IOException {
    forward.close();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          EC in PKCS#8          | BEGIN PRIVATE     | :
          EC with parameters    | BEGIN EC PRIVATE  | (openssl ecparam -name prime256v1; openssl ec -in key.pem) >k; mv k key.pem
          RSA in PKCS#8         | BEGIN PRIVATE     | RSA
          RSA in PKCS#1         | BEGIN RSA PRIVATE | RSA openssl rsa -traditional -in key.pem -out key.pem
          saved with BOM + CRLF | BEGIN PRIVATE     | sed -i -e '1s/^/\\xef\\xbb\\xbf/' -e 's/$/\\r/' *.pem
          """)
  void connectsWithAClientCertificate(String why, String header, String script) throws IOException {
    lab.sh("h1", folder, script.replace("RSA", RSA));

    assertThat(folder.resolve("key.pem")).content(UTF_8).contains(header);
    assertThat(name(new HostAddress.Url(forward.url(), folder))).isEqualTo("h1");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          another authority | 127.0.0.1 | STRANGER -keyout k -out ca.pem         | is not signed by
          no authority      | 127.0.0.1 | rm ca.pem                              | is not signed by
          another name      | localhost | :                                      | not valid for the name localhost
          unknown client    | 127.0.0.1 | STRANGER -keyout key.pem -out cert.pem | over the client certificate
          no client         | 127.0.0.1 | rm cert.pem key.pem                    | over the client certificate
          no key            | 127.0.0.1 | rm key.pem                             | key.pem is missing
          damaged key       | 127.0.0.1 | sed -i 2d key.pem                      | key.pem is damaged
          locked key        | 127.0.0.1 | openssl pkey -aes128 -passout pass:abcd -in ca-key.pem -out key.pem | has a passphrase
          empty folder      | 127.0.0.1 | rm *.pem                               | no certificates in
          """)
  void saysWhatIsWrongWithACertificate(String why, String host, String script, String message)
      throws IOException {
    lab.sh("h1", folder, script.replace("STRANGER ", STRANGER));
    HostAddress address = new HostAddress.Url(forward.url().replace("127.0.0.1", host), folder);

    assertThatThrownBy(() -> name(address))
        .isInstanceOf(EngineException.class)
        .hasMessageContaining(message);
  }

  @Test
  void saysWhenTheEngineExpectsTls() {
    assertThatThrownBy(() -> name(new HostAddress.Url(forward.url(), null)))
        .hasMessageContaining("expects TLS");
  }

  @Test
  void followsContextsThatDockerMade() throws IOException {
    lab.sh(
        "h1",
        folder,
        """
        export DOCKER_CONFIG=$PWD/.docker
        docker context create secure --docker host=%s,ca=ca.pem,cert=cert.pem,key=key.pem
        docker context create far --docker host=ssh://h2
        """
            .formatted(forward.url()));

    assertThat(name(new HostAddress.Context("secure"))).isEqualTo("h1");
    assertThat(name(new HostAddress.Context("far"))).isEqualTo("h2");
  }

  @Test
  void verifiesWhereDockerWouldNot() throws IOException {
    lab.sh(
        "h1",
        folder,
        """
        %s -keyout k -out ca.pem
        DOCKER_CONFIG=$PWD/.docker docker context create lax \\
          --docker host=%s,ca=ca.pem,cert=cert.pem,key=key.pem,skip-tls-verify=true
        """
            .formatted(STRANGER, forward.url()));
    Computer computer =
        lab.computer(folder)
            .with("DOCKER_HOST", forward.url())
            .with("DOCKER_TLS", "1")
            .with("DOCKER_CERT_PATH", folder.toString());

    for (HostAddress address :
        List.of(new HostAddress.Context("lax"), new HostAddress.DockerDefault())) {
      try (Engine engine = Engines.open(address, computer)) {
        assertThatThrownBy(engine::handshake).hasMessageContaining("is not signed by");
        assertThat(engine.dockerEnvironment())
            .as("for docker build")
            .containsEntry("DOCKER_TLS_VERIFY", "1")
            .containsEntry("DOCKER_CONTEXT", "");
      }
    }
  }

  private String name(HostAddress address) {
    try (Engine engine = Engines.open(address, lab.computer(folder))) {
      return engine.get(ApiPath.of("/info")).path("Name").asText();
    }
  }
}
