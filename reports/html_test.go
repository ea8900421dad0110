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

	"github.com/lagrangia/lagrangia/falsify"
)

// inspector shows the page in a frame, uses it as a reader would, and prints what the browser made of it.
const inspector = `<!DOCTYPE html><iframe src="report.html" width="1000" height="800"></iframe><pre id="seen"></pre><script>
onload = () => {
  const frame = document.querySelector("iframe"), page = frame.contentDocument, all = s => [...page.querySelectorAll(s)];
  const shown = s => all(s).filter(e => e.getBoundingClientRect().width > 0);
  const outside = (inner, outer) => inner.left < outer.left - 2 || inner.right > outer.right + 2 || inner.top < outer.top - 2 || inner.bottom > outer.bottom + 2;
  const cut = () => [
    ...shown("svg text").filter(text => outside(text.getBoundingClientRect(), text.ownerSVGElement.getBoundingClientRect())),
    ...shown("pre, table, svg, .cards li").filter(e => e.getBoundingClientRect().right > frame.width || e.scrollWidth > e.clientWidth + 1 && e.tagName != "svg"),
    ...shown("pre").filter(e => e.scrollHeight > e.clientHeight + 1),
    ...shown("strong.good, strong.bad, strong.open").filter(e => e.getClientRects().length > 1),
  ].map(e => e.textContent.slice(0, 60));
  const drawn = () => all("figure").filter(f => [...f.querySelectorAll("rect, circle")].some(s => s.getBoundingClientRect().width > 0)).map(f => f.id);
  const seen = {
    Headline: page.querySelector("h1").textContent,
    Drawn: drawn(), Cut: cut(),
    HasDiff: all("details .added, details .removed").length > 0,
    HasTrace: all("details th").some(th => th.textContent == "expected (spec)"),
    Foreign: all("script, img, link, iframe, [src], [href]:not([href^='#'])").length,
    LinksLead: all(".cards a").length > 0 && all("a").every(a => page.getElementById(a.hash.slice(1))),
    ShowsMarkup: page.body.textContent.includes("<script>document.title='owned'<" + "/script>"),
  };
  frame.width = 390;
  seen.DrawnOnAPhone = drawn();
  seen.Cut.push(...cut());
  seen.FitsAPhone = page.documentElement.scrollWidth <= 390;

  // The rules for paper, put on the screen, with a falsifier that the reader has closed.
  frame.width = 720;
  for (const rule of page.styleSheets[0].cssRules) if (rule.conditionText == "print") rule.media.mediaText = "all";
  const first = page.querySelector("details");
  first.open = false;
  seen.PrintsWhole = first.offsetHeight > 200 && getComputedStyle(page.body).printColorAdjust == "exact";
  seen.Cut.push(...cut());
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
		Headline                                                           string
		Drawn, DrawnOnAPhone, Cut                                          []string
		HasDiff, HasTrace, LinksLead, ShowsMarkup, FitsAPhone, PrintsWhole bool
		Foreign                                                            int
	}
	var got observations
	if err := json.Unmarshal([]byte(html.UnescapeString(string(printed[1]))), &got); err != nil {
		t.Fatal(err)
	}
	figures := []string{"success-with-reference", "success-without-reference", "intervals", "size", "spread", "curves", "sweep", "mutations"}
	want := observations{
		Headline: summary.Answer, Drawn: figures, DrawnOnAPhone: figures, Cut: []string{},
		HasDiff: true, HasTrace: true, LinksLead: true, ShowsMarkup: true, FitsAPhone: true, PrintsWhole: true,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// A reader takes the verdict from the side of the bar on which a dot lies.
func TestIntervalsLieOnTheRightSideOfTheirBars(t *testing.T) {
	r := recordedRun(t).Report
	p := figureOf("", func(p *plot) { p.intervals(r) }).Wide
	bars := slices.DeleteFunc(slices.Clone(p.Paths), func(line path) bool { return line.Class != "bar" })
	for i, row := range r.AllRows()[:len(bars)] {
		bar, err := strconv.ParseFloat(strings.Fields(bars[i].Data)[0][1:], 64)
		if err != nil || (p.Dots[i].X > bar) != (row.Estimate > row.Bar) {
			t.Errorf("%s: %g against %g is drawn at %g against %g (%v)", rowName(row), row.Estimate, row.Bar, p.Dots[i].X, bar, err)
		}
	}
}

func TestARunWithoutTrialsDrawsNoEstimate(t *testing.T) {
	for _, f := range figuresOf(falsify.Summarize(falsify.DefaultSettings(), nil)) {
		if len(f.Wide.Dots)+len(f.Wide.Boxes) > 0 {
			t.Errorf("%s draws %v", f.ID, f.Wide.Dots)
		}
	}
}

func TestAxesCoverTheirValues(t *testing.T) {
	for _, ends := range [][]float64{{0, 1}, {-0.3, 1}, {0, 0}, {7, 7}, {21, 1180}, {35, 1.2e6}, {0, 33}, {0.002, 0.9}, {0.2, 0.4}, {-70, -3}} {
		a := scoreAxis("", ends)
		if low, high := a.ends(); low > ends[0] || high < ends[1] || len(a.ticks) > 12 || ends[0] < ends[1] && a.share(ends[1])-a.share(ends[0]) < 0.3 {
			t.Errorf("%v gets the ticks %v", ends, a.ticks)
		}
	}
}
