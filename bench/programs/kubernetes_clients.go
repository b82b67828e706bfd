package main

// Two clients of client-go list and watch pods, as a controller does when it starts.

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

// podServer answers on loopback with texts that it has made beforehand.
func podServer() (url string) {
	list := corev1.PodList{TypeMeta: metav1.TypeMeta{Kind: "PodList", APIVersion: "v1"}}
	var events bytes.Buffer
	for i := range 200 {
		list.Items = append(list.Items, pod(i))
		check(json.NewEncoder(&events).Encode(struct {
			Type   string `json:"type"`
			Object any    `json:"object"`
		}{"MODIFIED", list.Items[i]}))
	}
	listed := must(json.Marshal(list))
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if r.URL.Query().Has("watch") {
			must(w.Write(events.Bytes()))
		} else {
			must(w.Write(listed))
		}
	})).URL
}

func drain(w watch.Interface) (objects []runtime.Object) {
	for event := range w.ResultChan() {
		if event.Type != watch.Modified {
			panic(event.Object)
		}
		objects = append(objects, event.Object)
	}
	return objects
}

func typedClient() func() any {
	ctx, scheme := context.Background(), runtime.NewScheme()
	check(corev1.AddToScheme(scheme))
	client := must(rest.RESTClientFor(&rest.Config{Host: podServer(), APIPath: "/api", QPS: -1, ContentConfig: rest.ContentConfig{
		GroupVersion: &corev1.SchemeGroupVersion, NegotiatedSerializer: serializer.NewCodecFactory(scheme).WithoutConversion(),
	}}))
	return func() any {
		var list corev1.PodList
		check(client.Get().Resource("pods").Do(ctx).Into(&list))
		return []any{list, drain(must(client.Get().Resource("pods").Param("watch", "true").Watch(ctx)))}
	}
}

func dynamicClient() func() any {
	ctx := context.Background()
	client := dynamic.NewForConfigOrDie(&rest.Config{Host: podServer(), QPS: -1}).Resource(corev1.SchemeGroupVersion.WithResource("pods"))
	return func() any {
		list := must(client.List(ctx, metav1.ListOptions{}))
		return []any{list, drain(must(client.Watch(ctx, metav1.ListOptions{})))}
	}
}
