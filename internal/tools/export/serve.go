package export

import (
	"bytes"
	"cmp"
	"net/http"
	"time"
)

// ServeHTTP serves a web export as the plainest static host would.
func (e *Export) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(r.URL.Path[min(1, len(r.URL.Path)):], pageName)
	for _, f := range e.files {
		if f.name == name {
			w.Header().Set("Cache-Control", "no-cache")
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(f.data))
			return
		}
	}
	http.NotFound(w, r)
}
