package dev.driftline.desired.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FetchOverHttpTest {
  @TempDir Path home;
  private Repo repo;
  private String commit;

  @BeforeEach
  void commit() {
    repo = new Repo(home, "infra");
    commit = repo.commit("First", "echo one >file");
  }

  @Test
  void logsInByTheCredentialHelperAndKeepsTheLastGoodCommitWhenThatFails() throws Exception {
    try (WebServer server = new WebServer(home, false)) {
      String url = server.url("", "infra");
      assertThatThrownBy(() -> fetch(url, "main")).hasMessageContaining("authentication failed");

      helperAnswers(WebServer.PASSWORD);
      assertThat(fetch(url, "main").commit().id()).isEqualTo(commit);
      assertThat(fetch(url, "main").warnings()).singleElement().asString().contains("without TLS");
      assertThat(fetch(url, "HEAD").commit().id()).isEqualTo(commit);
      assertThatThrownBy(() -> fetch(url, "mian"))
          .hasMessageContaining("no such ref")
          .hasMessageContaining("Did you mean \"main\"?");
      assertThatThrownBy(() -> fetch(server.url("", "other"), "main"))
          .hasMessageContaining("no git repository");

      repo.commit("Second", "echo two >file");
      helperAnswers("expired");
      Checkout stale = fetch(url, "main");
      assertThat(stale.fetch().failure()).contains("authentication failed");
      assertThat(stale.fetch().at()).isNotNull();
      assertThat(Repo.text(stale, "file")).isEqualTo("one");
      assertThat(server.wrongLogins).hasValue(1);
    }
  }

  @Test
  void neitherShowsNorStoresALoginFromTheAddress() throws Exception {
    String url;
    try (WebServer server = new WebServer(home, false)) {
      url = server.url("ops:" + WebServer.PASSWORD.replace(" ", "%20") + "@", "infra");
      assertThat(fetch(url, "main").commit().id()).isEqualTo(commit);
    }
    assertThat(fetch(url, "main").fetch().failure())
        .contains("refused the connection")
        .doesNotContain("CANARY");
    assertThat(Repo.run(home, home, "grep -rl CANARY state || true")).isEmpty();
  }

  @Test
  void trustsTheAuthorityThatGitIsToldOfAndFollowsInsteadOf() throws Exception {
    try (WebServer server = new WebServer(home, true)) {
      helperAnswers(WebServer.PASSWORD);
      repo.sh("git config --global url.'" + server.url("", "") + "'.insteadOf work:");
      repo.sh("git config --global http.sslVerify false");
      assertThatThrownBy(() -> fetch("work:infra", "main"))
          .hasMessageContaining("certificate is not trusted");

      repo.sh("git config --global http.sslCAInfo ~/server.crt");
      assertThat(fetch("work:infra", "main").commit().id()).isEqualTo(commit);
    }
  }

  private void helperAnswers(String password) {
    repo.sh(
        "git config --global credential.helper '!f() { echo username=ops; echo password="
            + password
            + "; }; f'");
  }

  private Checkout fetch(String url, String ref) {
    return Repo.source(Repo.computer(home), url, ref, false).checkout();
  }
}
