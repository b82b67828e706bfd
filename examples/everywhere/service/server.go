package main

import (
	"encoding/json"
	"log"
	"net/http"

	"github.com/sashabaranov/go-openai"
)

// complete answers a conversation by repeating its last message.
func complete(w http.ResponseWriter, r *http.Request) {
	var request openai.ChatCompletionRequest
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<20)).Decode(&request); err != nil || len(request.Messages) == 0 {
		http.Error(w, "the body must be a chat request with a message", http.StatusBadRequest)
		return
	}
	answer := request.Messages[len(request.Messages)-1]
	answer.Role = openai.ChatMessageRoleAssistant
	w.Header().Set("Content-Type", "application/json")
	err := json.NewEncoder(w).Encode(openai.ChatCompletionResponse{
		Object:  "chat.completion",
		Model:   request.Model,
		Choices: []openai.ChatCompletionChoice{{Message: answer, FinishReason: openai.FinishReasonStop}},
	})
	if err != nil {
		log.Print(err)
	}
}
