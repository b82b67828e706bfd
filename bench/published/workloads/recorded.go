package workloads

import (
	"slices"

	"github.com/aws/aws-lambda-go/events"
	_ "github.com/go-playground/webhooks/v6/github" // for its recorded deliveries
	"github.com/google/go-github/v93/github"
	"github.com/paulmach/orb/geojson"

	"github.com/briskjson/json/bench/published/payload"
	"github.com/briskjson/json/bench/published/race"
)

// githubWebhooks has a pointer for nearly every field, and hundreds of fields that are absent.
func githubWebhooks() []race.Message {
	file := func(name string) []byte {
		return payload.Files("github.com/go-playground/webhooks/v6", "testdata/github/"+name+".json")[0]
	}
	return slices.Concat(
		race.As[github.PullRequestEvent](file("pull-request")),
		race.As[github.PullRequestReviewEvent](file("pull-request-review")),
		race.As[github.PullRequestReviewCommentEvent](file("pull-request-review-comment")),
		race.As[github.IssueCommentEvent](file("issue-comment"), file("pull-request-issue-comment")),
		race.As[github.IssuesEvent](file("issues")),
		race.As[github.PushEvent](file("push")),
		race.As[github.StatusEvent](file("status")),
		race.As[github.WorkflowRunEvent](file("workflow_run")),
		race.As[github.WorkflowJobEvent](file("workflow_job")),
		race.As[github.DeploymentStatusEvent](file("deployment-status")),
		race.As[github.ReleaseEvent](file("release")),
		race.As[github.ForkEvent](file("fork")),
		race.As[github.DependabotAlertEvent](file("dependabot_alert")),
	)
}

// lambdaEvents has maps of headers, and bodies that hold JSON in a string.
func lambdaEvents() []race.Message {
	files := func(patterns ...string) (texts [][]byte) {
		for _, pattern := range patterns {
			texts = append(texts, payload.Files("github.com/aws/aws-lambda-go", "events/testdata/"+pattern+".json")...)
		}
		return texts
	}
	return slices.Concat(
		race.As[events.APIGatewayProxyRequest](files("apigw-request", "apigw-restapi-openapi-request")...),
		race.As[events.APIGatewayV2HTTPRequest](files("apigw-v2-request-*")...),
		race.As[events.APIGatewayWebsocketProxyRequest](files("apigw-websocket-request*")...),
		race.As[events.ALBTargetGroupRequest](files("alb-lambda-target-request-*")...),
		race.As[events.LambdaFunctionURLRequest](files("lambda-urls-request")...),
		race.As[events.SQSEvent](files("sqs-event")...),
		race.As[events.SNSEvent](files("sns-event", "cloudwatch-alarm-sns-payload-*")...),
		race.As[events.S3Event](files("s3-event", "s3-replication-event")...),
		race.As[events.KinesisEvent](files("kinesis-event")...),
		race.As[events.SimpleEmailEvent](files("ses-lambda-event")...),
	)
}

// countries has methods at three levels, each of which calls a JSON library again on its part.
func countries() []race.Message {
	return race.As[geojson.FeatureCollection](payload.Files("github.com/paulmach/orb", "maptile/tilecover/testdata/world/*.geo.json")...)
}

// plugIntoOrb uses the hook that orb documents for other JSON libraries.
func plugIntoOrb(l race.Library) { geojson.CustomJSONMarshaler, geojson.CustomJSONUnmarshaler = l, l }
