package reports

import (
	"encoding/json"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// inspector shows the page in a frame, uses it as a reader would, and prints what the browser made of it.
const inspector = `<!DOCTYPE html><iframe src="report.html" width="1000" height="800"></iframe><pre id="seen"></pre><script>
onload = () => {
  const frame = document.querySelector("iframe"), page = frame.contentDocument, all = s => [...page.querySelectorAll(s)];
  const first = page.querySelector("details"), closed = first.offsetHeight;
  first.querySelector("summary").click();
  const clipped = all("svg text").filter(text => {
    const inner = text.getBoundingClientRect(), outer = text.ownerSVGElement.getBoundingClientRect();
    return inner.left < outer.left - 2 || inner.right > outer.right + 2 || inner.top < outer.top - 2 || inner.bottom > outer.bottom + 2;
  });
  const seen = {
    Headline: page.querySelector("h1").textContent,
    Drawn: all("figure").filter(f => [...f.querySelectorAll("rect, circle")].some(s => s.getBBox().width > 0)).map(f => f.id),
    Clipped: clipped.map(text => text.textContent),
    Opens: first.offsetHeight > closed + 200,
    HasDiff: all("details .added, details .removed").length > 0,
    HasTrace: all("details th").some(th => th.textContent == "expected (spec)"),
    Foreign: all("script, img, link, iframe, [src], [href]").length,
    ShowsMarkup: page.body.textContent.includes("<script>document.title='owned'<" + "/script>"),
  };
  frame.width = 380;
  seen.FitsAPhone = page.documentElement.scrollWidth <= 380;
  document.getElementById("seen").textContent = JSON.stringify(seen);
};
</script>`

func TestThePageInChromium(t *testing.T) {
	dir, summary := t.TempDir(), hostileRun(t)
	for name, content := range map[string]string{"report.html": rendered(t, "html", summary), "inspector.html": inspector} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var stderr strings.Builder
	browser := exec.CommandContext(t.Context(), "../scripts/chromium.sh", "--allow-file-access-from-files", "--dump-dom", filepath.Join(dir, "inspector.html"))
	browser.Stderr = &stderr
	dom, err := browser.Output()
	printed := regexp.MustCompile(`<pre id="seen">(.+)</pre>`).FindSubmatch(dom)
	if err != nil || printed == nil {
		t.Fatalf("chromium (make test installs it): %v\n%s\n%s", err, &stderr, dom)
	}

	type observations struct {
		Headline                                          string
		Drawn, Clipped                                    []string
		Opens, HasDiff, HasTrace, ShowsMarkup, FitsAPhone bool
		Foreign                                           int
	}
	var got observations
	if err := json.Unmarshal([]byte(html.UnescapeString(string(printed[1]))), &got); err != nil {
		t.Fatal(err)
	}
	want := observations{
		Headline: string(summary.Verdict), Drawn: []string{"intervals", "spread", "curves", "size", "sweep", "mutations"}, Clipped: []string{},
		Opens: true, HasDiff: true, HasTrace: true, ShowsMarkup: true, FitsAPhone: true,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// A reader takes the verdict from the side of the bar on which a dot lies.
func TestIntervalsLieOnTheRightSideOfTheirBars(t *testing.T) {
	conditions := recordedRun(t).Conditions
	p := intervalPlot(conditions)
	bars := slices.DeleteFunc(slices.Clone(p.Paths), func(line path) bool { return line.Class != "bar" })
	for i, row := range slices.Collect(armRows(conditions)) {
		bar, err := strconv.ParseFloat(strings.Fields(bars[i].Data)[0][1:], 64)
		if err != nil || (p.Dots[i].X > bar) != (row.Estimate > row.bar) {
			t.Errorf("%s: %g against %g is drawn at %g against %g (%v)", row.name(), row.Estimate, row.bar, p.Dots[i].X, bar, err)
		}
	}
}

func TestAxesCoverTheirValues(t *testing.T) {
	for _, ends := range [][2]float64{{0, 1}, {-0.3, 1}, {0, 0}, {7, 7}, {21, 1180}, {35, 1.2e6}, {0, 33}} {
		for _, a := range []axis{linearAxis("", ends[0], ends[1]), logarithmicAxis("", ends[0], ends[1])} {
			low, high := a.ends()
			if low > max(ends[0], 1) || high < ends[1] || low >= high || len(a.ticks) > 12 {
				t.Errorf("%v gets the ticks %v", ends, a.ticks)
			}
		}
	}
}
