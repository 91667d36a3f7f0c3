package gpumodel

import (
	_ "embed"
	"sync"
)

// Rates are how fast a card is, by its published figures. The estimate of a launch's time rests on them.
type Rates struct {
	ClockMHz     int `json:"clock_mhz"`      // of the SMs, at its boost
	BandwidthGBs int `json:"bandwidth_gb_s"` // of global memory
	DoublesPerSM int `json:"doubles_per_sm"` // operations on doubles that an SM does in a cycle
	LinkGBs      int `json:"link_gb_s"`      // to the host, each way
}

//go:embed data/rates.csv
var ratesCSV string

var ratesByName = sync.OnceValue(func() map[string]Rates {
	rates := map[string]Rates{}
	for _, r := range embeddedRows(ratesCSV) {
		rates[r["name"]] = Rates{
			ClockMHz:     r.number("clock_mhz"),
			BandwidthGBs: r.number("bandwidth_gb_s"),
			DoublesPerSM: r.number("doubles_per_sm"),
			LinkGBs:      r.number("link_gb_s"),
		}
	}
	return rates
})
