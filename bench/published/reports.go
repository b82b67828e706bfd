package published

import (
	"fmt"
	"time"

	cyclonedx "github.com/CycloneDX/cyclonedx-go"
	zipkin "github.com/openzipkin/zipkin-go/model"
	"github.com/shopspring/decimal"

	"github.com/briskjson/json/bench/published/payload"
)

// zipkinSpans is the batches that a collector gets. A span's methods call encoding/json on a struct that embeds it.
func zipkinSpans() []Message {
	return as[[]zipkin.SpanModel](payload.Generate(16, func(s payload.Source) []byte {
		return []byte(array(s.Between(5, 50), func() string {
			route := "/v1/" + s.Word()
			return fmt.Sprintf(`{"traceId":"1%s","parentId":"1%s","id":"1%s","kind":%q,"name":"get %s","timestamp":%d,"duration":%d,`+
				`"localEndpoint":{"serviceName":%q,"ipv4":%q},"remoteEndpoint":{"ipv4":%q,"port":%d},`+
				`"tags":{"http.method":"GET","http.path":%q,"http.status_code":%q}}`,
				s.Hex(31), s.Hex(15), s.Hex(15), s.OneOf("SERVER", "CLIENT"), route, s.Time().UnixMicro(), s.Between(50, 9e5),
				s.Service(), s.IP(), s.IP(), s.Between(1024, 65000), route, s.OneOf("200", "200", "404"))
		}))
	})...)
}

// billsOfMaterials lists the packages of a program. Each list in it is a pointer to a slice.
func billsOfMaterials() []Message {
	return as[cyclonedx.BOM](payload.Generate(6, func(s payload.Source) []byte {
		var refs []string
		components := array(s.Between(40, 160), func() string {
			name, version := s.Word()+"-"+s.Word(), s.Version()
			purl := "pkg:npm/" + name + "@" + version
			refs = append(refs, purl)
			return fmt.Sprintf(`{"type":"library","bom-ref":%q,"name":%q,"version":%q,"description":%q,"hashes":[{"alg":"SHA-256","content":%q}],`+
				`"licenses":[{"license":{"id":%q}}],"purl":%[1]q,"externalReferences":[{"url":"https://git.example.com/%[2]s","type":"vcs"}],`+
				`"properties":[{"name":"cdx:npm:package:path","value":"node_modules/%[2]s"}]}`,
				purl, name, version, s.Sentence(), s.Hex(64), s.OneOf("MIT", "MIT", "ISC", "Apache-2.0"))
		})
		ref := func() string { return s.OneOf(refs...) }
		dependencies := array(len(refs), func() string {
			return fmt.Sprintf(`{"ref":%q,"dependsOn":%s}`, ref(), array(s.IntN(5), func() string { return payload.Quote(ref()) }))
		})
		return fmt.Appendf(nil, `{"bomFormat":"CycloneDX","specVersion":"1.6","serialNumber":"urn:uuid:%s","version":1,`+
			`"metadata":{"timestamp":%q,"component":{"type":"application","name":%q}},"components":%s,"dependencies":%s}`,
			s.UUID(), s.Time().Format(time.RFC3339), s.Service(), components, dependencies)
	})...)
}

// invoice is a service's own record with amounts of money.
type invoice struct {
	ID       int64               `json:"id"`
	Customer string              `json:"customer"`
	Issued   time.Time           `json:"issued"`
	Currency string              `json:"currency"`
	Lines    []invoiceLine       `json:"lines"`
	Discount decimal.NullDecimal `json:"discount"`
	Total    decimal.Decimal     `json:"total"`
}

type invoiceLine struct {
	Article     string          `json:"article"`
	Description string          `json:"description"`
	Quantity    int             `json:"quantity"`
	Price       decimal.Decimal `json:"price"`
}

// invoices has many short values with methods that do not call encoding/json.
func invoices() []Message {
	return as[invoice](payload.Generate(200, func(s payload.Source) []byte {
		v := invoice{ID: s.Int64N(1e9), Customer: s.UUID(), Issued: s.Time().Truncate(time.Second), Currency: s.OneOf("EUR", "USD")}
		v.Lines = payload.List(s.Between(1, 8), func() invoiceLine {
			line := invoiceLine{s.Token(8), s.Sentence(), s.Between(1, 12), decimal.New(s.Int64N(1e5), -2)}
			v.Total = v.Total.Add(line.Price.Mul(decimal.NewFromInt(int64(line.Quantity))))
			return line
		})
		if s.Chance(20) {
			v.Discount = decimal.NewNullDecimal(decimal.New(s.Int64N(1e3), -2))
		}
		return payload.JSON(v)
	})...)
}
