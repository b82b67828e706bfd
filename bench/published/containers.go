package published

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/api/types/network"
	"github.com/opencontainers/go-digest"
	"github.com/opencontainers/image-spec/specs-go"
	oci "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/briskjson/json/bench/published/payload"
)

// containerLists is the answer to "docker ps": maps of labels, and addresses with text methods.
func containerLists() []Message {
	return as[[]container.Summary](payload.Generate(16, func(s payload.Source) []byte {
		return payload.JSON(payload.List(s.Between(3, 20), func() container.Summary { return summary(s) }))
	})...)
}

func summary(s payload.Source) container.Summary {
	name, project := s.Service(), s.Word()
	c := container.Summary{
		ID: s.Hex(64), Names: []string{"/" + project + "-" + name + "-1"}, Image: name + ":" + s.Version(), ImageID: "sha256:" + s.Hex(64),
		Command: "/docker-entrypoint.sh " + name, Created: s.Time().Unix(), State: "running", Status: fmt.Sprintf("Up %d hours", s.Between(2, 47)),
		Ports: payload.List(s.IntN(4), func() container.PortSummary {
			return container.PortSummary{IP: netip.IPv4Unspecified(), PrivatePort: 8080, PublicPort: uint16(s.Between(1024, 65000)), Type: "tcp"}
		}),
		Labels: imageLabels(s, name),
		Mounts: payload.List(s.IntN(3), func() container.MountPoint {
			volume := project + "_" + s.Word()
			return container.MountPoint{
				Type: "volume", Name: volume, Source: "/var/lib/docker/volumes/" + volume + "/_data",
				Destination: "/var/lib/" + s.Word(), Driver: "local", Mode: "rw", RW: true,
			}
		}),
		NetworkSettings: &container.NetworkSettingsSummary{Networks: map[string]*network.EndpointSettings{project + "_default": {
			NetworkID: s.Hex(64), EndpointID: s.Hex(64), Gateway: netip.MustParseAddr(s.IP()), IPAddress: netip.MustParseAddr(s.IP()),
			MacAddress: payload.List(6, func() byte { return byte(s.IntN(256)) }), IPPrefixLen: 16,
		}}},
	}
	c.HostConfig.NetworkMode = project + "_default"
	if s.Chance(75) {
		for key, value := range map[string]string{
			"config-hash": s.Hex(64), "container-number": "1", "image": c.ImageID, "oneoff": "False", "project": project,
			"project.config_files": "/srv/" + project + "/compose.yaml", "project.working_dir": "/srv/" + project,
			"service": name, "version": s.Version(),
		} {
			c.Labels["com.docker.compose."+key] = value
		}
	}
	return c
}

func imageLabels(s payload.Source, name string) map[string]string {
	labels := map[string]string{}
	for _, label := range [][2]string{
		{oci.AnnotationTitle, name}, {oci.AnnotationVersion, s.Version()}, {oci.AnnotationRevision, s.Hex(40)},
		{oci.AnnotationSource, "https://git.example.com/shop/" + name}, {oci.AnnotationDescription, s.Sentence()},
	} {
		if s.Chance(60) {
			labels[label[0]] = label[1]
		}
	}
	return labels
}

// images is what a pull reads: an index, a manifest and a configuration. Most of it is long plain strings.
func images() []Message {
	return slices.Concat(
		as[oci.Index](payload.Generate(24, imageIndex)...),
		as[oci.Manifest](payload.Generate(24, imageManifest)...),
		as[oci.Image](payload.Generate(24, imageConfig)...),
	)
}

func sha256(s payload.Source) digest.Digest { return digest.Digest("sha256:" + s.Hex(64)) }

func descriptor(s payload.Source, mediaType string) oci.Descriptor {
	return oci.Descriptor{MediaType: mediaType, Digest: sha256(s), Size: 100 + s.Int64N(1<<s.Between(8, 28))}
}

func imageIndex(s payload.Source) []byte {
	return payload.JSON(oci.Index{
		Versioned: specs.Versioned{SchemaVersion: 2}, MediaType: oci.MediaTypeImageIndex,
		Manifests: payload.List(s.Between(2, 8), func() oci.Descriptor {
			d := descriptor(s, oci.MediaTypeImageManifest)
			d.Platform = &oci.Platform{OS: "linux", Architecture: s.OneOf("amd64", "arm64", "386", "ppc64le", "riscv64")}
			d.Annotations = imageLabels(s, s.Service())
			return d
		}),
	})
}

func imageManifest(s payload.Source) []byte {
	return payload.JSON(oci.Manifest{
		Versioned: specs.Versioned{SchemaVersion: 2}, MediaType: oci.MediaTypeImageManifest,
		Config:      descriptor(s, oci.MediaTypeImageConfig),
		Layers:      payload.List(s.Between(2, 14), func() oci.Descriptor { return descriptor(s, oci.MediaTypeImageLayerGzip) }),
		Annotations: imageLabels(s, s.Service()),
	})
}

func imageConfig(s payload.Source) []byte {
	name := s.Service()
	return payload.JSON(oci.Image{
		Created: new(s.Time()), Platform: oci.Platform{OS: "linux", Architecture: "amd64"},
		Config: oci.ImageConfig{
			Env:        payload.List(s.Between(1, 8), func() string { return strings.ToUpper(s.Word()) + "=" + s.Version() }),
			Entrypoint: []string{"/usr/local/bin/" + name}, WorkingDir: "/app",
			ExposedPorts: map[string]struct{}{"8080/tcp": {}}, Labels: imageLabels(s, name),
		},
		RootFS: oci.RootFS{Type: "layers", DiffIDs: payload.List(s.Between(2, 14), func() digest.Digest { return sha256(s) })},
		History: payload.List(s.Between(4, 20), func() oci.History {
			steps := payload.List(s.Between(1, 5), func() string { return "apt-get install -y " + s.Word() + " > /dev/null" })
			return oci.History{
				Created: new(s.Time()), CreatedBy: "RUN /bin/sh -c " + strings.Join(steps, " \t&& ") + " # buildkit",
				Comment: "buildkit.dockerfile.v0", EmptyLayer: s.Chance(40),
			}
		}),
	})
}
