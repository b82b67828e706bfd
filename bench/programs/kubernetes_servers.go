package main

// Two programs do the JSON work of the API server, with its serializer: they decode each pod strictly, write it
// back, and then write the list of all. One pod in 20 has an unknown and a repeated member, which give warnings.

import (
	"bytes"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	serializer "k8s.io/apimachinery/pkg/runtime/serializer/json"
)

func typedServer() func() any {
	return serving(func() runtime.Object { return new(corev1.Pod) }, new(corev1.PodList))
}

// unstructuredServer treats the pods as the API server does custom resources.
func unstructuredServer() func() any {
	return serving(func() runtime.Object { return new(unstructured.Unstructured) }, new(unstructured.UnstructuredList))
}

func serving(newObject func() runtime.Object, list runtime.Object) func() any {
	scheme := runtime.NewScheme()
	check(corev1.AddToScheme(scheme))
	codec := serializer.NewSerializerWithOptions(serializer.DefaultMetaFactory, scheme, scheme,
		serializer.SerializerOptions{Strict: true, StreamingCollectionsEncoding: true})
	bodies := make([][]byte, 200)
	for i := range bodies {
		bodies[i] = must(json.Marshal(pod(i)))
		if i%20 == 0 {
			bodies[i] = bytes.Replace(bodies[i], []byte(`"nodeName":`), []byte(`"nodename":"a","nodeName":"b","nodeName":`), 1)
		}
	}
	var answers bytes.Buffer
	return func() any {
		var objects []runtime.Object
		var warnings []string
		answers.Reset()
		for _, body := range bodies {
			object, _, err := codec.Decode(body, nil, newObject())
			if runtime.IsStrictDecodingError(err) {
				warnings = append(warnings, err.Error())
			} else {
				check(err)
			}
			check(codec.Encode(object, &answers))
			objects = append(objects, object)
		}
		check(meta.SetList(list, objects))
		check(codec.Encode(list, &answers))
		return []any{warnings, answers.String()}
	}
}
