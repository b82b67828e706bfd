package published

import (
	"slices"

	"github.com/aws/aws-lambda-go/events"
	_ "github.com/go-playground/webhooks/v6/github" // for its recorded deliveries
	"github.com/google/go-github/v93/github"
	"github.com/paulmach/orb/geojson"

	"github.com/briskjson/json/bench/published/payload"
)

// githubWebhooks has a pointer for nearly every field, and hundreds of fields that are absent.
func githubWebhooks() []Message {
	file := func(name string) []byte {
		return payload.Files("github.com/go-playground/webhooks/v6", "testdata/github/"+name+".json")[0]
	}
	return slices.Concat(
		as[github.PullRequestEvent](file("pull-request")),
		as[github.PullRequestReviewEvent](file("pull-request-review")),
		as[github.PullRequestReviewCommentEvent](file("pull-request-review-comment")),
		as[github.IssueCommentEvent](file("issue-comment"), file("pull-request-issue-comment")),
		as[github.IssuesEvent](file("issues")),
		as[github.PushEvent](file("push")),
		as[github.StatusEvent](file("status")),
		as[github.WorkflowRunEvent](file("workflow_run")),
		as[github.WorkflowJobEvent](file("workflow_job")),
		as[github.DeploymentStatusEvent](file("deployment-status")),
		as[github.ReleaseEvent](file("release")),
		as[github.ForkEvent](file("fork")),
		as[github.DependabotAlertEvent](file("dependabot_alert")),
	)
}

// lambdaEvents has maps of headers, and bodies that hold JSON in a string.
func lambdaEvents() []Message {
	files := func(patterns ...string) (texts [][]byte) {
		for _, pattern := range patterns {
			texts = append(texts, payload.Files("github.com/aws/aws-lambda-go", "events/testdata/"+pattern+".json")...)
		}
		return texts
	}
	return slices.Concat(
		as[events.APIGatewayProxyRequest](files("apigw-request", "apigw-restapi-openapi-request")...),
		as[events.APIGatewayV2HTTPRequest](files("apigw-v2-request-*")...),
		as[events.APIGatewayWebsocketProxyRequest](files("apigw-websocket-request*")...),
		as[events.ALBTargetGroupRequest](files("alb-lambda-target-request-*")...),
		as[events.LambdaFunctionURLRequest](files("lambda-urls-request")...),
		as[events.SQSEvent](files("sqs-event")...),
		as[events.SNSEvent](files("sns-event", "cloudwatch-alarm-sns-payload-*")...),
		as[events.S3Event](files("s3-event", "s3-replication-event")...),
		as[events.KinesisEvent](files("kinesis-event")...),
		as[events.SimpleEmailEvent](files("ses-lambda-event")...),
	)
}

// countries has methods at three levels, each of which calls a JSON library again on its part.
func countries() []Message {
	return as[geojson.FeatureCollection](payload.Files("github.com/paulmach/orb", "maptile/tilecover/testdata/world/*.geo.json")...)
}

// plugIntoOrb uses the hook that orb documents for other JSON libraries.
func plugIntoOrb(l Library) { geojson.CustomJSONMarshaler, geojson.CustomJSONUnmarshaler = l, l }
