// Package workloads pairs types from published modules with the traffic that they are written for.
package workloads

import "github.com/briskjson/json/bench/published/race"

// All lists the workloads.
var All = []race.Workload{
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
