package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTableTest {
  @TempDir Path home;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          untouched          |                                           | in-sync healthy  |
          respelled          | 'lab/app:1' => docker.io/lab/app:1        | in-sync healthy  |
          a variable         | WEB: one => WEB: two                      | drifted healthy  | web changed recreate
          ignored            | WEB: one => WEB: two; with ignore: [web.environment] | in-sync healthy |
          docker update      | set db-1 /HostConfig/CpuShares 512        | drifted healthy  | db changed recreate
          Docker 27's sysctl | environment: {WEB: one} => environment: {WEB: one}\\n    sysctls: [net.ipv4.conf.eth0.forwarding=1]; set web-1 /NetworkSettings/Networks/shop_default/DriverOpts {"com.docker.network.endpoint.sysctls":"net.ipv4.conf.IFNAME.forwarding=1"} | in-sync healthy |
          another value there | environment: {WEB: one} => environment: {WEB: one}\\n    sysctls: [net.ipv4.conf.eth0.forwarding=0]; set web-1 /NetworkSettings/Networks/shop_default/DriverOpts {"com.docker.network.endpoint.sysctls":"net.ipv4.conf.IFNAME.forwarding=1"} | drifted healthy | web changed recreate
          a new index alone  | set web-1 /Image "sha256:0123456789abcdef"; set web-1 /ImageManifestDescriptor {"digest":"sha256:aaaa"}; manifest sha256:aaaa | in-sync healthy |
          a new manifest     | set web-1 /Image "sha256:0123456789abcdef"; set web-1 /ImageManifestDescriptor {"digest":"sha256:bbbb"}; manifest sha256:aaaa | drifted healthy | web image recreate
          models             | environment: {WORKER: one} => models: [m]; services: => models: {m: {model: ai/m}}\\nservices: | in-sync healthy |
          tied to models     | environment: {VPN: one} => models: [m]; services: => models: {m: {model: ai/m}}\\nservices:; rm guest-1 | in-sync healthy |
          a provider         | services: => services:\\n  cloud: {provider: {type: x}}; WEB: one => WEB: two | drifted healthy | web changed recreate
          a provider's variable | services: => services:\\n  cloud: {provider: {type: x}}; environment: {WORKER: one} => depends_on: [cloud] | in-sync healthy |
          a provider's first | services: => services:\\n  cloud: {provider: {type: x}}; environment: {WORKER: one} => depends_on: [cloud]; rm worker-2 | drifted healthy | worker replicas manual, worker source manual
          a limit            | 64m => 128m                               | drifted healthy  | db changed update
          stopped            | stop web-1                                | drifted stopped  | web stopped start
          removed            | rm web-1                                  | drifted stopped  | web missing create
          a failed job       | set seed-1 /State/ExitCode 3              | drifted degraded | seed stopped start
          unhealthy          | set db-1 /State/Health {"Status":"unhealthy","FailingStreak":3} | in-sync degraded |
          just unpaused      | set db-1 /State/Health/Status "unhealthy" | in-sync progressing |
          a replica short    | rm worker-2                               | drifted healthy  | worker replicas create
          a replica too many | replicas: 2 => replicas: 1                | drifted healthy  | worker replicas remove
          renamed service    | worker: => jobs:                          | drifted stopped  | jobs missing create, worker orphan remove
          profile off        | deploy: {replicas: 2} => profiles: [x]    | in-sync healthy  |
          other data         | store:/data => /srv/store:/data           | drifted healthy  | db changed manual
          a network's label  | rev: one => rev: two                      | drifted healthy  | null changed recreate
          an unset variable  | WEB: one => WEB: '${UNSET}'               | unknown healthy  | web changed recreate
          blank in a URL     | rm web-1; WEB: one => WEB: 'pg://app:${PG}@db' | unknown stopped | web missing create
          blank elsewhere    | rm web-1; WEB: one => WEB: 'pg://app:abc@db/${NAME}' | drifted stopped | web missing create
          a blank option     | rm web-1; environment: {WEB: one} => command: [run, --requirepass, '${R}'] | unknown stopped | web missing create
          in a split command | rm web-1; environment: {WEB: one} => command: run --requirepass ${R} --port 1 | unknown stopped | web missing create
          another option     | rm web-1; environment: {WEB: one} => command: run --requirepass abc ${MORE} | drifted stopped | web missing create
          a bare password    | rm web-1; {WEB: one} => [DB_PASSWORD]     | unknown stopped  | web missing create
          a bare setting     | rm web-1; {WEB: one} => [TZ]              | drifted stopped  | web missing create
          a file's namesake  | WEB: one => WEB: two; set web-1 /Config/Labels/com.docker.compose.project.config_files "/srv/shop/compose.yaml,/srv/shop/prod/compose.yaml"; has /srv/shop/prod/compose.yaml | drifted healthy | null source manual, web changed recreate
          another main file  | WEB: one => WEB: two; set web-1 /Config/Labels/com.docker.compose.project.config_files "/srv/shop/compose.prod.yaml"; has /srv/shop/compose.prod.yaml | drifted healthy | null source manual, web changed recreate
          a default name     | WEB: one => WEB: two; set web-1 /Config/Labels/com.docker.compose.project.config_files "/srv/shop/docker-compose.yml"; has /srv/shop/docker-compose.yml | drifted healthy | web changed recreate
          owner restarted    | set vpn-1 /State/StartedAt "2099-01-01T00:00:00Z" | drifted healthy | guest changed start
          another's label    | WEB: one => WEB: two; set web-1 /Config/Labels/coolify.managed "true" | drifted healthy | null ownership manual, web changed recreate
          parked             | with state: stopped; stop db-1; stop web-1; stop worker-1; stop worker-2; stop vpn-1 | drifted healthy | guest changed stop
          """)
  void judges(String why, String changes, String verdict, String drift) throws IOException {
    StackReport report = new RecordedShop(home, changes).status();

    assertThat(report.sync().word() + " " + report.health().word()).isEqualTo(verdict);
    assertThat(
            report.findings().stream()
                .filter(Finding::isDrift)
                .map(finding ->
                    finding.service() + " " + finding.kind().word() + " " + finding.remedy().word())
                .distinct()
                .collect(Collectors.joining(", ")))
        .isEqualTo(Objects.toString(drift, ""));
  }
}
