package io.fedb.samples.tracks.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalPostgres;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import tools.jackson.databind.json.JsonMapper;

/** Uses the page in Chromium, and leaves screenshots in target. It needs chromium and chromedriver on PATH. */
@EnabledIfSystemProperty(named = "fedb.long", matches = "true")
class BrowserTest {
    private static final String MARKUP = "<img src=x onerror=\"document.title='ran'\"><b>Loop</b>";

    private ChromeDriver browser;

    @Test
    void drawsImportsAndProtectsWithoutTheNetwork(@TempDir Path folder) throws Exception {
        try (LocalPostgres postgres = LocalPostgres.start();
                Deployment deployment = Deployment.start(postgres, 0)) {
            SyntheticTracks.load(deployment.tracks());
            browser = startChromium();
            try {
                browser.get(deployment.url());
                showsATrackTwice();
                protectsWhereTheMapIsClicked();
                takesANameAsText(folder);
                assertThat(browser.manage().logs().get(LogType.BROWSER)).isEmpty();
                saysWhatIsWrongWithAFile(folder);
                assertThat(requestedUrls())
                        .contains(deployment.url() + "/page.js")
                        .allMatch(url -> url.startsWith(deployment.url() + "/"));
            } finally {
                browser.quit();
            }
        }
    }

    private void showsATrackTwice() throws Exception {
        assertThat(awaitMessage("")).isEmpty();
        assertThat(find("#owner .name").getText()).startsWith("Morning loop");
        assertThat(find("#database .name").getText()).matches("name = \\d+");
        assertThat(drawn("#database path.public"))
                .isEqualTo(drawn("#owner path.public"))
                .hasSizeBetween(400, 590);
        assertThat(drawn("#owner path.confidential")).isNotEmpty();
        assertThat(browser.findElements(By.cssSelector("#database svg :is(.confidential, .zone, .cover)")))
                .isEmpty();
        screenshot("first");
    }

    private void protectsWhereTheMapIsClicked() throws Exception {
        List<String> before = drawn("#database path.public");
        String halfway = before.get(before.size() / 2);
        browser.executeScript("""
                const svg = document.querySelector('#owner svg');
                const {x, y} = new DOMPoint(...arguments[0].split(',')).matrixTransform(svg.getScreenCTM());
                svg.dispatchEvent(new MouseEvent('click', {clientX: x, clientY: y}));""", halfway);
        find("#owner circle.draft");
        find("#zone button").click();
        String message = awaitMessage("The zone is added");
        List<String> after = drawn("#database path.public");
        assertThat(after).doesNotContain(halfway).isEqualTo(drawn("#owner path.public"));
        // The zone may reach the account's other tracks too.
        assertThat(Integer.parseInt(message.replaceAll("\\D", "")))
                .isGreaterThanOrEqualTo(before.size() - after.size());
        screenshot("new-zone");
    }

    private void takesANameAsText(Path folder) throws Exception {
        upload(Files.write(folder.resolve("loop.gpx"), SyntheticTracks.loop(MARKUP, SyntheticTracks.HOME, 700, 9)));
        assertThat(awaitMessage("Imported")).contains(MARKUP);
        assertThat(find("#owner .name").getText()).startsWith(MARKUP);
        assertThat(browser.findElements(By.cssSelector("img, b"))).isEmpty();
    }

    private void saysWhatIsWrongWithAFile(Path folder) throws Exception {
        upload(Files.writeString(folder.resolve("other.gpx"), "<kml/>"));
        assertThat(awaitMessage("Line 1")).contains("<kml>");
        screenshot("error");
    }

    private void upload(Path file) {
        find("#file").sendKeys(file.toString());
    }

    /** Waits until the page is idle and its message begins so. */
    private String awaitMessage(String start) {
        browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(60));
        try {
            return browser.findElement(
                            By.xpath("//body[@aria-busy='false']//*[@id='message'][starts-with(., '" + start + "')]"))
                    .getText();
        } finally {
            browser.manage().timeouts().implicitlyWait(Duration.ZERO);
        }
    }

    /** The points of a path, each as "x,y". */
    private List<String> drawn(String path) {
        return Stream.of(find(path).getDomAttribute("d").split("[ML]|h0", -1))
                .filter(point -> !point.isEmpty())
                .toList();
    }

    private WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private void screenshot(String name) throws Exception {
        Files.write(
                Files.createDirectories(Path.of("target")).resolve(name + ".png"),
                browser.getScreenshotAs(OutputType.BYTES));
    }

    private List<String> requestedUrls() {
        return browser.manage().logs().get(LogType.PERFORMANCE).getAll().stream()
                .map(LogEntry::getMessage)
                .map(text -> JsonMapper.shared().readTree(text).get("message"))
                .filter(event -> event.get("method").asString().equals("Network.requestWillBeSent"))
                .map(event -> event.at("/params/request/url").asString())
                // The blank page on which the browser starts.
                .filter(url -> !url.equals("data:,"))
                .toList();
    }

    private static ChromeDriver startChromium() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--window-size=1400,1200");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
        // Given the driver, Selenium does not try to download one.
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(program + " is not on PATH"));
    }
}
