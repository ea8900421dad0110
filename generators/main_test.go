package generators_test

import (
	"testing"

	"github.com/lagrangia/lagrangia/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 100) }
