// Package published pairs types from published modules with the traffic that they are written for.
// They are imported unchanged, so unlike inferred types they have methods, pointers and maps.
package published

// A Workload is one kind of traffic.
type Workload struct {
	Name     string
	Messages func() []Message
	Plug     func(Library) // If set, it tells the types' own methods which library to call.
}

// A Library is what some modules accept in place of encoding/json.
type Library interface {
	Marshal(v any) ([]byte, error)
	Unmarshal(data []byte, v any) error
}

// A Message is one payload, and the type that a program would decode it into.
type Message struct {
	Text []byte
	New  func() any
}

// as pairs each text with the type T.
func as[T any](texts ...[]byte) []Message {
	messages := make([]Message, len(texts))
	for i, text := range texts {
		messages[i] = Message{text, func() any { return new(T) }}
	}
	return messages
}

// All lists the workloads.
var All = []Workload{
	{Name: "k8s-pods", Messages: podLists},
	{Name: "github-webhooks", Messages: githubWebhooks},
	{Name: "lambda-events", Messages: lambdaEvents},
	{Name: "docker-containers", Messages: containerLists},
	{Name: "oci-images", Messages: images},
	{Name: "openai-request", Messages: chatRequests},
	{Name: "openai-chunks", Messages: chatChunks},
	{Name: "openai-embeddings", Messages: embeddings},
	{Name: "prometheus-matrix", Messages: rangeQueries},
	{Name: "jwt-claims", Messages: tokenClaims},
	{Name: "geojson-countries", Messages: countries, Plug: plugIntoOrb},
	{Name: "audit-events", Messages: auditEvents},
	{Name: "telegram-updates", Messages: telegramUpdates},
	{Name: "slack-history", Messages: slackHistories},
	{Name: "zipkin-spans", Messages: zipkinSpans},
	{Name: "cyclonedx-bom", Messages: billsOfMaterials},
	{Name: "decimal-invoices", Messages: invoices},
}
